openapi: 3.1.0
info:
  title: Tablero
  description: |-
    A referee and opponent for checkers, the magic train, RoboZZle and Datos Party. It is stateless but for `/matches` and `/service`.

    Bodies are JSON whatever their `Content-Type`. An optional field set to `null` is absent, and an unknown key is refused unless its object says otherwise. Keywords are read in any letter case, and integers also as strings. Squares are `[row, col]`, from 0 at the top left. Every failure is a `Failure`.
  license:
    name: MIT
    identifier: MIT
  version: 0.1.0
paths:
  /move:
    post:
      tags:
      - checkers
      summary: Find the first move, as the tapsi service does
      description: |-
        Returns the first single jump, else the first step, scanning from the top left and trying the left
        diagonal first. There are no kings. With no move to make, the reply is still a 200 and `error` says so.
      operationId: move
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              board: 0b0b000000000000000000000000b00000000w00000000000000000000000000
              player: w
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/play:
    post:
      tags:
      - checkers
      summary: Referee a game
      description: |-
        Plays `moves` from the starting position, and returns the position, its status and its legal moves. To
        play, append to `moves`; to undo, drop the last one. A refusal names the rule and lists the legal moves.
      operationId: checkersPlay
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckersPlayRequest'
            example:
              moves:
              - 11-15
              - 22-18
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckersPosition'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/best:
    post:
      tags:
      - checkers
      summary: Choose a move
      description: |-
        Searches at a `level` from 1 to 10, or at full strength for `time_ms`. With no legal move, the reply is a
        200 whose `move` is empty and whose `code` is `game_over`.
      operationId: checkersBest
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckersBestRequest'
            example:
              moves:
              - 11-15
              level: 6
              seed: 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckersBestReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/review:
    post:
      tags:
      - checkers
      summary: Review a game
      description: Judges every move, gives scores that are ready to plot, and finds the move that lost.
      operationId: checkersReview
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckersReviewRequest'
            example:
              moves:
              - 11-15
              - 23-19
              - 15-18
              time_ms: 50
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckersReviewReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/variants:
    get:
      tags:
      - checkers
      summary: List the variants
      description: Gives all that a front end needs to offer each kind of draughts and to draw its board.
      operationId: checkersVariants
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VariantsReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/puzzle:
    post:
      tags:
      - checkers
      summary: Make a puzzle
      description: The position arises from the engine's own play. It usually takes under a second.
      operationId: checkersPuzzle
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckersPuzzleRequest'
            example:
              variant: russian
              difficulty: 1
              seed: 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckersPuzzleReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/puzzles:
    post:
      tags:
      - checkers
      summary: Find the puzzles in a game
      description: Gives each position in which a player had one winning line, and says whether they found it.
      operationId: checkersPuzzles
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckersPuzzlesRequest'
            example:
              variant: international
              moves:
              - 32-28
              - 18-23
              - 37-32
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckersPuzzlesReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/diagram.svg:
    get:
      tags:
      - checkers
      summary: Draw a position as SVG
      description: For a page or a book. It needs no font, and may be cached for long.
      operationId: checkersDiagramSvg
      parameters:
      - name: variant
        in: query
        description: The default is `english`.
        required: false
        schema:
          type: string
      - name: fen
        in: query
        description: The starting position. The default is the opening.
        required: false
        schema:
          type: string
      - name: moves
        in: query
        description: The moves from it, with commas between them. The last is marked.
        required: false
        schema:
          type: string
      - name: arrows
        in: query
        description: Arrows to draw, written as moves with commas between them. They need not be legal.
        required: false
        schema:
          type: string
      - name: flip
        in: query
        description: Whether Black is at the bottom.
        required: false
        schema:
          type: boolean
      - name: labels
        in: query
        description: Whether to show numbers or coordinates, as the variant writes them. The default is true from 240 pixels.
        required: false
        schema:
          type: boolean
      - name: size
        in: query
        description: The width and the height, in pixels. The default is 480.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 2048
          minimum: 64
      responses:
        '200':
          description: Success
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/diagram.png:
    get:
      tags:
      - checkers
      summary: Draw a position as PNG
      description: For a chat preview. It may be cached for long.
      operationId: checkersDiagramPng
      parameters:
      - name: variant
        in: query
        description: The default is `english`.
        required: false
        schema:
          type: string
      - name: fen
        in: query
        description: The starting position. The default is the opening.
        required: false
        schema:
          type: string
      - name: moves
        in: query
        description: The moves from it, with commas between them. The last is marked.
        required: false
        schema:
          type: string
      - name: arrows
        in: query
        description: Arrows to draw, written as moves with commas between them. They need not be legal.
        required: false
        schema:
          type: string
      - name: flip
        in: query
        description: Whether Black is at the bottom.
        required: false
        schema:
          type: boolean
      - name: labels
        in: query
        description: Whether to show numbers or coordinates, as the variant writes them. The default is true from 240 pixels.
        required: false
        schema:
          type: boolean
      - name: size
        in: query
        description: The width and the height, in pixels. The default is 480.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 2048
          minimum: 64
      responses:
        '200':
          description: Success
          content:
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/pdn/import:
    post:
      tags:
      - checkers
      summary: Read a PDN file
      description: |-
        The body is the file itself, or JSON that holds its text. Each game is replayed with its
        variations. A bad game gets its own `error`, which names the line, and does not stop the rest.
      operationId: checkersPdnImport
      parameters:
      - name: variant
        in: query
        description: The variant of the games whose tags name none
        required: false
        schema:
          type: string
      - name: encoding
        in: query
        description: Such as `windows-1251`, in place of a guess
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PdnImportRequest'
            example:
              pdn: 1. c3-d4! f6-g5 (1... b6-c5) *
              variant: russian
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |-
              [Event "Club night"]
              1. 11-15 22-18 {the single corner} 2. 15x22 25x18 *
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PdnImportReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /checkers/pdn/export:
    post:
      tags:
      - checkers
      summary: Write a PDN file
      description: Checks every move of every game, and returns them as PDN 3.0, with their notes and variations.
      operationId: checkersPdnExport
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PdnExportRequest'
            example:
              games:
              - tags:
                  Event: Club night
                moves:
                - 11-15
                - 22-18
                result: '*'
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PdnExportReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /train:
    post:
      tags:
      - train
      summary: Drive the train
      description: |-
        Takes one step or a whole route, which stops at a crash or a win. A wall, every wagon and the edge of a board
        that does not wrap are a crash, and a step that crashes changes nothing.
      operationId: train
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrainRequest'
            example:
              board:
              - ··*·
              - oo@·
              mov: U
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrainReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /train/new:
    post:
      tags:
      - train
      summary: Start a game
      description: Returns a board with an engine and one fruit.
      operationId: trainNew
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrainNewRequest'
            example:
              rows: 4
              cols: 6
              seed: 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrainNewReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /train/best:
    post:
      tags:
      - train
      summary: Ask the autopilot
      description: |-
        Returns a route to the next fruit, or the longest way to a crash that cannot be avoided. From a new game,
        following it fills the board, or all but one cell if both sides are odd and it does not wrap. Walls that
        are not aligned blocks of 2 x 2 may keep it from that. It ends in a 200 whose `mov` is
        empty and whose `code` is `game_over` (the board is full), `trapped` (every step is a crash) or `stuck`
        (the train could only circle).
      operationId: trainBest
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrainBestRequest'
            example:
              board:
              - o@··
              - ····
              - ···*
              - ····
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TrainBestReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/run:
    post:
      tags:
      - robozzle
      summary: Run a program
      description: |-
        F1 runs first, and calls return. The result is `clear` when the last star is collected, `fell` when the
        robot leaves the tiles, `timeout` at the level's limit, or `end` when F1 finishes with stars left.
      operationId: robozzleRun
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunRequest'
            example:
              level:
                board:
                - - 2
                  - 2
                  - 0
                - - -1
                  - -1
                  - 5
                point:
                - 0
                - 0
                - 1
                fn:
                - 3
              program_text: _FrR_1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/solve:
    post:
      tags:
      - robozzle
      summary: Solve a level, or complete a program
      description: |-
        Returns the shortest program found within `time_ms`, and stops early once it is proved the shortest. Every
        solution has been run by the ordinary interpreter.
      operationId: robozzleSolve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            example:
              level_id: 0
              program_text: _F
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolveReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/hint:
    post:
      tags:
      - robozzle
      summary: Ask for a hint
      description: |-
        Looks for the solution that is the fewest changed slots from the player's program, and names the first
        slot to change. Unless time runs out, making that edit lowers `changes`.
      operationId: robozzleHint
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
            example:
              level_id: 3
              program_text: _F___1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HintReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/grade:
    post:
      tags:
      - robozzle
      summary: Mark many programs
      description: Runs each on one level. A bad program gets its own `error`, and does not stop the rest.
      operationId: robozzleGrade
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              level_id: 3
              programs:
              - name: first
                program_text: _FrR_1
              - name: second
                program_text: _F_1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/levels:
    get:
      tags:
      - robozzle
      summary: List the campaign
      description: The built-in levels, by `id`. Sort them by `order` to teach them.
      operationId: robozzleLevels
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/rate:
    post:
      tags:
      - robozzle
      summary: Rate a level
      description: Estimates how hard people would find it, and lists the concepts that it is proved to need.
      operationId: robozzleRate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RateRequest'
            example:
              level_id: 3
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RateReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /robozzle/generate:
    post:
      tags:
      - robozzle
      summary: Make a level
      description: Returns a new level and its solution. Up to difficulty 3, it usually takes well under a second.
      operationId: robozzleGenerate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateRequest'
            example:
              seed: 1
              difficulty: 2
              concepts:
              - conditions
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerateReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/new:
    post:
      tags:
      - party
      summary: Start a game
      description: |-
        Returns the `state` to send with each action, and the `game` to draw. `game.pending` always says which
        action comes next, and from whom.
      operationId: partyNew
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyNewRequest'
            example:
              players:
              - Ana
              - Bo
              seed: 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyNewReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/roll:
    post:
      tags:
      - party
      summary: Roll the dice
      description: |-
        Returns the dice and every destination, each with its route. Without `state` it is a look-up on a bare
        board, and needs no game.
      operationId: partyRoll
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyRollRequest'
            examples:
              in-a-game:
                value:
                  state: AQEAGQAKCgoFBQMCAAoBAgNBbmEAGQACQm8AGQA2AAAAAAAAAAAA6cvL57yFj81_AADpQjCr
              look-up:
                value:
                  from: 0
                  dice:
                  - 1
                  - 2
                  seed: 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyRollReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/move:
    post:
      tags:
      - party
      summary: Move to a destination
      description: Walks there, buys the star if it is passed and can be paid for, and plays out the cell.
      operationId: partyMove
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyMoveRequest'
            example:
              state: AQEAGQAKCgoFBQMCAAoBAgNBbmEAGQACQm8AGQA2AAAAAAAAAAAA6cvL57yFj81_AQABAt7mHhk
              to: 3
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyEventsReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/minigame:
    post:
      tags:
      - party
      summary: Answer a minigame or a duel
      description: Gives the pending player's answer. Answers stay hidden until the last one, which scores the game.
      operationId: partyMinigame
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyMinigameRequest'
            example:
              state: AQEAGQAKCgoFBQMCAAoBAgNBbmELGQACQm8HGQA2AAAAAAAAAAAA55zHxczQxfM0AgADDQCZrmEa
              value: 2
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyEventsReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/auto:
    post:
      tags:
      - party
      summary: Let bots play
      description: Plays for `seats` until another seat must act or the game is over. With nothing to do, it changes nothing.
      operationId: partyAuto
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyAutoRequest'
            example:
              state: AQEAGQAKCgoFBQMCAAoBAgNBbmEAGQACQm8AGQA2AAAAAAAAAAAA6cvL57yFj81_AADpQjCr
              seats:
              - 0
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyEventsReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/view:
    post:
      tags:
      - party
      summary: Open a saved game
      description: Returns the `game` that a `state` holds, and changes nothing.
      operationId: partyView
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PartyViewRequest'
            example:
              state: AQEAGQAKCgoFBQMCAAoBAgNBbmEAGQACQm8AGQA2AAAAAAAAAAAA6cvL57yFj81_AADpQjCr
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /party/layout:
    get:
      tags:
      - party
      summary: Get the classic layout
      description: The default board, as a template to change and send to `/party/new`.
      operationId: partyLayout
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartyLayoutReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /health:
    get:
      tags:
      - service
      summary: Check that the server is up
      description: Answers at once, however busy the searches are. Use it for liveness and readiness probes.
      operationId: health
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches:
    post:
      tags:
      - matches
      summary: Create a match
      description: |-
        Returns the creator's seat and token, and the invite with which others join. If the server has a
        match key, send that as the bearer token.
      operationId: matchCreate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchCreateRequest'
            example:
              game: checkers
              variant: russian
              seats:
              - name: Ana
              - {}
              clock:
                initial_ms: 300000
                increment_ms: 2000
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchCreateReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - {}
      - token: []
  /matches/invite:
    post:
      tags:
      - matches
      summary: Read an invite
      description: |-
        Returns the match that an invite is for, with no entries, and takes no seat. So a page can say who is asking, and
        what the game is, before its user joins.
      operationId: matchInvite
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchInviteRequest'
            example:
              invite: 7KQ2-M9XD
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches/join:
    post:
      tags:
      - matches
      summary: Join a match
      description: Takes the first open seat. The match starts when none is left.
      operationId: matchJoin
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchJoinRequest'
            example:
              invite: 7KQ2-M9XD
              name: Bo
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchJoinReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches/quick:
    post:
      tags:
      - matches
      summary: Play a stranger
      description: |-
        Takes a seat in a waiting match with the same settings, or makes one. Send the same request at least every 30 seconds
        until the match starts. If the server has a match key, send that as the bearer token.
      operationId: matchQuick
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchQuickRequest'
            example:
              game: checkers
              name: Ana
              token: make-a-new-random-token
              bot_after_ms: 20000
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchJoinReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - {}
      - token: []
  /matches/{id}:
    get:
      tags:
      - matches
      summary: Read a match
      description: Returns the match, and the entries of its log after a version. It can wait until there is one.
      operationId: matchGet
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: A version. Without it there are no entries
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: wait_ms
        in: query
        description: How long to wait for an entry
        required: false
        schema:
          type: integer
          format: int32
          maximum: 25000
          minimum: 0
      - name: history
        in: query
        description: The match's `history` at version `after`
        required: false
        schema:
          type: string
      - name: linger
        in: query
        description: True goes on waiting when the match is over, as for a rematch
        required: false
        schema:
          type: boolean
      - name: cells
        in: query
        description: False leaves `party.cells` empty, for a client that has them
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches/{id}/actions:
    post:
      tags:
      - matches
      summary: Act in a match
      description: A 200 means that the action is on disk. Sending it again changes nothing, so it is always safe to retry.
      operationId: matchAct
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      - name: cells
        in: query
        description: False leaves `party.cells` empty, for a client that has them
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchActionRequest'
            example:
              turn: 0
              action: move
              move: c3-d4
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchActionReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - token: []
  /matches/{id}/events:
    get:
      tags:
      - matches
      summary: Follow a match
      description: |-
        Server-sent events for `EventSource`: one message at once, and one for each change. Its `data` is
        a `MatchReply`, and its `id` the match's version. No entry is skipped or repeated on reconnecting.
      operationId: matchEvents
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: The last version that the client has
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: history
        in: query
        description: The match's `history` at version `after`
        required: false
        schema:
          type: string
      - name: linger
        in: query
        description: True goes on waiting when the match is over, as for a rematch
        required: false
        schema:
          type: boolean
      - name: cells
        in: query
        description: False leaves `party.cells` empty, for a client that has them
        required: false
        schema:
          type: boolean
      - name: Last-Event-ID
        in: header
        description: Takes the place of `after` and `history`
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: Success
          content:
            text/event-stream:
              schema:
                type: string
        '204':
          description: The match is over, and the client has every entry
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches/{id}/rematch:
    post:
      tags:
      - matches
      summary: Ask for a rematch, or accept one
      description: Once a match is over, the first call makes a new one with the same settings. It starts when every person has called.
      operationId: matchRematch
      parameters:
      - name: id
        in: path
        description: The finished match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchRematchReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - token: []
  /matches/{id}/pdn:
    get:
      tags:
      - matches
      summary: Get a match's PDN
      description: The game of checkers so far, with the seats' names as `White` and `Black`.
      operationId: matchPdn
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchPdnReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /matches/{id}/programs:
    get:
      tags:
      - matches
      summary: Get a race's programs
      description: 'The latest for each seat and level: a seat''s own with its token, and everyone''s with the host''s.'
      operationId: matchPrograms
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchProgramsReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - token: []
  /ready:
    get:
      tags:
      - service
      summary: Check the database
      description: |-
        It is 200 if the database of matches can be written, and otherwise 503. It is for monitoring. A balancer should probe
        `/health`, as the other routes need no database.
      operationId: ready
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
  /service/matches:
    get:
      tags:
      - management
      summary: List matches
      description: Summaries, the newest first.
      operationId: serviceList
      parameters:
      - name: player
        in: query
        description: Only the matches of this user
        required: false
        schema:
          type: string
      - name: status
        in: query
        description: '`waiting`, `playing` or `over`'
        required: false
        schema:
          type: string
      - name: game
        in: query
        description: Only the matches of this game
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: The default is 50
        required: false
        schema:
          type: integer
          format: int32
          maximum: 500
          minimum: 1
      - name: cursor
        in: query
        description: The `next` of the page before
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceListReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
    post:
      tags:
      - management
      summary: Create a match for your users
      description: As `POST /matches`, but any number of seats may be people's, each with your own id for them.
      operationId: serviceCreate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ServiceCreateRequest'
            example:
              game: checkers
              seats:
              - name: Ana
                player: u17
              - name: Bo
                player: u42
              turn_ms: 259200000
              metadata:
                league: spring
              key: spring-round-1-board-1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceCreateReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/matches/{id}:
    get:
      tags:
      - management
      summary: Read a match's summary
      description: It has your own ids and metadata, and the invite.
      operationId: serviceGet
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceMatchReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
    delete:
      tags:
      - management
      summary: Delete a match
      description: Its streams end. Its events stay in the feed.
      operationId: serviceDelete
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/matches/{id}/seats/{seat}/token:
    post:
      tags:
      - management
      summary: Make another token for a seat
      description: As for a user's new phone. A seat's latest five tokens work.
      operationId: serviceSeatToken
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      - name: seat
        in: path
        description: From 0
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceTokenReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/matches/{id}/host/token:
    post:
      tags:
      - management
      summary: Make another token for the host
      description: The latest five work.
      operationId: serviceHostToken
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceTokenReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/matches/{id}/seats/{seat}/name:
    post:
      tags:
      - management
      summary: Rename a seat
      description: The old name is then in no row or reply of this match.
      operationId: serviceRename
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      - name: seat
        in: path
        description: From 0
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ServiceRenameRequest'
            example:
              name: Ana María
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceMatchReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/matches/{id}/end:
    post:
      tags:
      - management
      summary: End a match
      description: Its reason is `adjudicated`.
      operationId: serviceEnd
      parameters:
      - name: id
        in: path
        description: The match's `id`
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ServiceEndRequest'
            example:
              winners:
              - 1
        required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceMatchReply'
        '400':
          description: The body is not acceptable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '413':
          description: The body is too large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        '503':
          description: The server is busy
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/players/{player}:
    delete:
      tags:
      - management
      summary: Erase a user
      description: |-
        They leave their unfinished matches, their name becomes `Deleted player`, and their id goes from every match, event and
        undelivered webhook. `metadata` and `tags` are not changed. After a failure, send it again.
      operationId: serviceErase
      parameters:
      - name: player
        in: path
        description: Your own id for the user
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceEraseReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /service/events:
    get:
      tags:
      - management
      summary: Read the feed of events
      description: A reader that follows `next` sees every event once, and each match's in order. Events are kept for seven days.
      operationId: serviceEvents
      parameters:
      - name: cursor
        in: query
        description: The last `next`. With none, it starts at the oldest event
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: The default is 50
        required: false
        schema:
          type: integer
          format: int32
          maximum: 500
          minimum: 1
      - name: wait_ms
        in: query
        description: How long to wait for an event
        required: false
        schema:
          type: integer
          format: int32
          maximum: 25000
          minimum: 0
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceEventsReply'
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
      security:
      - serviceKey: []
  /metrics:
    get:
      tags:
      - service
      summary: Read the metrics
      description: |-
        Requests and their durations by route, in the OpenMetrics text format that Prometheus reads. With
        `Accept: text/plain` the same text is labelled so. It is a 404 when metrics are turned off.
      operationId: metrics
      responses:
        '200':
          description: Success
          content:
            text/plain:
              schema:
                type: string
            application/openmetrics-text:
              schema:
                type: string
        default:
          description: Any other failure
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Failure'
components:
  schemas:
    AnsweredEvent:
      type: object
      description: The player answered. The answer stays hidden, unless it is a card or a stick now `taken`.
      required:
      - player
      - taken
      - type
      properties:
        player:
          type: integer
          minimum: 0
        taken:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - answered
    BrokenRule:
      type: object
      description: The rule that a move broke.
      required:
      - name
      - square
      properties:
        name:
          type: string
          description: Such as `capture_required` or `most_pieces`. More names may be added.
        square:
          type:
          - integer
          - 'null'
          format: int32
          description: The number of the square that the rule is about, if it is about one.
          minimum: 0
    Campaign:
      type: object
      required:
      - error
      - levels
      properties:
        error:
          type: string
          description: Always empty.
        levels:
          type: array
          items:
            $ref: '#/components/schemas/CampaignLevel'
    CampaignLevel:
      type: object
      required:
      - board
      - point
      - fn
      - paint
      - timeout
      - id
      - title
      - order
      - lesson
      properties:
        board:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: 'Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.'
        point:
          type: array
          items:
            type: integer
            format: int32
          description: 'The robot''s row, column and heading: 0 up, 1 right, 2 down, 3 left.'
        fn:
          type: array
          items:
            type: integer
            minimum: 0
          description: The slots of each of the five functions.
        paint:
          type: array
          items:
            type: integer
            format: int32
          description: The colours that a program may paint.
        timeout:
          type: integer
          format: int32
          description: How many slots a run may reach. With `max_steps` it is ignored, and shows the highest value.
          minimum: 0
        max_steps:
          type: integer
          format: int32
          description: Present if a run is limited by its moves, turns and paints, as a robozzle.com puzzle's is.
          minimum: 0
        id:
          type: integer
          description: To send as `level_id`.
          minimum: 0
        title:
          type: string
        order:
          type: integer
          description: Its place when the levels are taught, from 0 for the plainest.
          minimum: 0
        lesson:
          type: string
          description: Its one new idea, for a child.
    Card:
      type: string
      description: An event card.
      enum:
      - duel
      - steal_coins
      - gift_coins
      - lose_star
      - win_two_stars
      - win_five_stars
      - steal_star
      - teleport
      - swap
    CardDrawnEvent:
      type: object
      description: The player drew a card on a yellow cell. Its effects follow.
      required:
      - player
      - card
      - type
      properties:
        player:
          type: integer
          minimum: 0
        card:
          $ref: '#/components/schemas/Card'
        type:
          type: string
          enum:
          - card_drawn
    CardsSecret:
      type: object
      description: The rank of each card, from 1 to 13.
      required:
      - cards
      - type
      properties:
        cards:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        type:
          type: string
          enum:
          - cards
    CellKind:
      type: string
      description: What landing on a cell does.
      enum:
      - green
      - red
      - yellow
      - white
      - intersection
    CheckersBestReply:
      type: object
      required:
      - play
      - play2d
      - move
      - score
      - outcome
      - plies
      - depth
      - nodes
      - line
      - error
      - variant
      - seed
      - threads
      - position
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        move:
          type: string
          description: The move to append to `moves`. Empty if there is no legal one.
        score:
          type: integer
          format: int32
          description: Hundredths of a man, for the mover. A forced win is 30,000 less the plies it takes.
        outcome:
          oneOf:
          - $ref: '#/components/schemas/CheckersOutcome'
          - type: 'null'
        plies:
          type:
          - integer
          - 'null'
          format: int32
          description: The plies to that win or loss with best play, where they are known.
          minimum: 0
        depth:
          type: integer
          format: int32
          description: How many plies deep the search went.
          minimum: 0
        nodes:
          type: integer
          format: int64
          description: How many positions it visited.
          minimum: 0
        line:
          type: array
          items:
            type: string
          description: The moves that it expects, starting with this one.
        error:
          type: string
          description: Empty, unless there was nothing to do or to read.
        code:
          $ref: '#/components/schemas/Code'
          description: Present when `error` is not empty.
        variant:
          $ref: '#/components/schemas/Variant'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/CheckersLine'
          description: The best moves in order, if `lines` was sent.
        seed:
          type: integer
          format: int64
          minimum: 0
        threads:
          type: integer
          description: How many threads the search was given.
          minimum: 0
        position:
          $ref: '#/components/schemas/CheckersPosition'
          description: What `/checkers/play` says after the move.
    CheckersBestRequest:
      type: object
      description: The game is given as for `/checkers/play`.
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
        board:
          type:
          - string
          - 'null'
        player:
          $ref: '#/components/schemas/Side'
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The engine sees repetitions, and the counts towards a draw, only through these.
          maxItems: 2000
        trace:
          type:
          - boolean
          - 'null'
          description: Whether `position` describes every ply.
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: A fixed amount of work, so the same `seed` gives the same move. The default is 10.
          maximum: 10
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: Full strength for this long, in place of `level`.
          maximum: 3600000
          minimum: 1
        threads:
          type:
          - integer
          - 'null'
          format: int32
          description: How many threads a search with `time_ms` may use. The server grants those that are free. The default is 1.
          maximum: 1024
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Chooses among nearly equal moves. The server picks one if it is left out.
          maximum: 9007199254740991
          minimum: 0
        lines:
          type:
          - integer
          - 'null'
          format: int32
          description: How many of the best moves to give in `lines`. `seed` then varies nothing.
          maximum: 10
          minimum: 1
      additionalProperties: false
    CheckersGamePuzzle:
      type: object
      description: A puzzle that arose in a game.
      required:
      - variant
      - fen
      - player
      - solution
      - themes
      - difficulty
      - ply
      - found
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type: string
        player:
          $ref: '#/components/schemas/Side'
        solution:
          type: array
          items:
            type: string
          description: The moves of `player` and the best defence, in turn. Any other move by `player` is wrong.
        themes:
          type: array
          items:
            type: string
          description: Any of `sacrifice`, `multiple_capture`, `promotion`, `quiet_move`, `king_trap` and `ending`. More may be added.
        difficulty:
          type: integer
          format: int32
          description: From 1 to 5.
          minimum: 0
        ply:
          type: integer
          description: The number of moves that were played before it.
          minimum: 0
        found:
          type: boolean
          description: Whether the player made its first move.
    CheckersLine:
      type: object
      description: One of the best moves, and what follows from it.
      required:
      - move
      - score
      - outcome
      - plies
      - line
      properties:
        move:
          type: string
        score:
          type: integer
          format: int32
        outcome:
          oneOf:
          - $ref: '#/components/schemas/CheckersOutcome'
          - type: 'null'
        plies:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        line:
          type: array
          items:
            type: string
    CheckersMove:
      type: object
      description: A move, with all that is needed to draw it.
      required:
      - play
      - play2d
      - move
      - path
      - captures
      - path2d
      - captures2d
      - crowns
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        move:
          type: string
          description: Its full path, to append to `moves`.
        path:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The squares that the piece stands on, by number.
        captures:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The squares of the pieces taken, in order.
        path2d:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: '`path` as rows and columns.'
        captures2d:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: '`captures` as rows and columns.'
        crowns:
          type: boolean
          description: Whether a man becomes a king.
    CheckersOutcome:
      type: string
      description: A result that is proved, for the mover. Claims of a draw are ignored.
      enum:
      - win
      - loss
      - draw
    CheckersPlayRequest:
      type: object
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
          description: The starting position as FEN. With neither this nor `board`, it is the opening.
        board:
          type:
          - string
          - 'null'
          description: |-
            The starting position row by row: `0` is empty, `w` and `b` are men, `W` and `B` kings. It needs
            `player`. Also read: rows, in an array or with white space between them.
        player:
          $ref: '#/components/schemas/Side'
          description: The side to move on `board`.
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The moves played from the starting position, such as `11-15`, `2x9x18` or `c3-d4`.
          maxItems: 2000
        trace:
          type:
          - boolean
          - 'null'
          description: Whether to describe every ply.
      additionalProperties: false
    CheckersPly:
      type: object
      description: A move that was played, and the position after it.
      required:
      - play
      - play2d
      - move
      - path
      - captures
      - path2d
      - captures2d
      - crowns
      - fen
      - board
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        move:
          type: string
          description: Its full path, to append to `moves`.
        path:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The squares that the piece stands on, by number.
        captures:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The squares of the pieces taken, in order.
        path2d:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: '`path` as rows and columns.'
        captures2d:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: '`captures` as rows and columns.'
        crowns:
          type: boolean
          description: Whether a man becomes a king.
        fen:
          type: string
        board:
          type: string
    CheckersPosition:
      type: object
      description: The position after the moves. `play` and `play2d` are those of the last one.
      required:
      - play
      - play2d
      - error
      - variant
      - fen
      - board
      - player
      - status
      - winner
      - reason
      - last
      - legal
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type: string
        board:
          type: string
          description: 'Row by row: `0` is empty, `w` and `b` are men, `W` and `B` kings.'
        player:
          $ref: '#/components/schemas/Side'
          description: The side to move.
        status:
          $ref: '#/components/schemas/CheckersStatus'
          description: A draw is a claim, so `legal` stays filled and play may go on.
        winner:
          oneOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
        reason:
          oneOf:
          - $ref: '#/components/schemas/CheckersReason'
          - type: 'null'
        last:
          oneOf:
          - $ref: '#/components/schemas/CheckersMove'
            description: The last of `moves`.
          - type: 'null'
        legal:
          type: array
          items:
            $ref: '#/components/schemas/CheckersMove'
          description: Every legal move. Outside `english` and `casual`, routes with the same ends and captures are one.
        trace:
          type: array
          items:
            $ref: '#/components/schemas/CheckersPly'
          description: Every ply, if `trace` was set.
        warning:
          $ref: '#/components/schemas/Warning'
    CheckersPuzzle:
      type: object
      description: A position in which only one line wins.
      required:
      - variant
      - fen
      - player
      - solution
      - themes
      - difficulty
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type: string
        player:
          $ref: '#/components/schemas/Side'
        solution:
          type: array
          items:
            type: string
          description: The moves of `player` and the best defence, in turn. Any other move by `player` is wrong.
        themes:
          type: array
          items:
            type: string
          description: Any of `sacrifice`, `multiple_capture`, `promotion`, `quiet_move`, `king_trap` and `ending`. More may be added.
        difficulty:
          type: integer
          format: int32
          description: From 1 to 5.
          minimum: 0
    CheckersPuzzleReply:
      type: object
      required:
      - error
      - puzzle
      - seed
      properties:
        error:
          type: string
          description: Always empty.
        puzzle:
          $ref: '#/components/schemas/CheckersPuzzle'
        seed:
          type: integer
          format: int64
          minimum: 0
        warning:
          $ref: '#/components/schemas/Warning'
          description: Present if the puzzle has another difficulty than the one asked for.
    CheckersPuzzleRequest:
      type: object
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        difficulty:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 2.
          maximum: 5
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: One seed gives one puzzle within a release, so a date such as 20270131 makes a daily puzzle.
          maximum: 9007199254740991
          minimum: 0
      additionalProperties: false
    CheckersPuzzlesReply:
      type: object
      required:
      - error
      - variant
      - puzzles
      - skipped_plies
      properties:
        error:
          type: string
          description: Always empty.
        variant:
          $ref: '#/components/schemas/Variant'
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/CheckersGamePuzzle'
        skipped_plies:
          type: integer
          description: How many positions at the end of the game there was no time to look at.
          minimum: 0
    CheckersPuzzlesRequest:
      type: object
      description: The game is given as for `/checkers/play`, or as `game`.
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
        board:
          type:
          - string
          - 'null'
        player:
          $ref: '#/components/schemas/Side'
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          maxItems: 2000
        game:
          $ref: '#/components/schemas/PdnExportGame'
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The most time for the whole game. A real game needs under a second.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    CheckersReason:
      type: string
      description: 'Why a game is won or drawn. More may be added. So far: `no_moves`, `repetition`, `forty_moves`, `no_progress`, `ending_limit`, `promotion`.'
      x-extensible-enum:
      - no_moves
      - repetition
      - forty_moves
      - no_progress
      - ending_limit
      - promotion
    CheckersReviewReply:
      type: object
      required:
      - error
      - variant
      - plies
      - players
      - losing_ply
      - skipped_plies
      - pdn
      - warnings
      properties:
        error:
          type: string
          description: Always empty.
        variant:
          $ref: '#/components/schemas/Variant'
        plies:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedPly'
          description: One for each move.
        players:
          $ref: '#/components/schemas/ReviewPlayers'
        losing_ply:
          type:
          - integer
          - 'null'
          description: |-
            The index of the move after which the side that ends up losing never recovered. It is null in a drawn game, and with no
            result unless the last position is clearly lost.
          minimum: 0
        skipped_plies:
          type: integer
          description: How many moves at the start there was no time to judge. They count as `best`. It is 0 in any real game.
          minimum: 0
        pdn:
          type: string
          description: The game with marks, comments and better lines, beside any that it had.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: The notes and variations of `game` that do not fit it, and were left out of `pdn`.
    CheckersReviewRequest:
      type: object
      description: The game is given as for `/checkers/play`, or as `game`.
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
        board:
          type:
          - string
          - 'null'
        player:
          $ref: '#/components/schemas/Side'
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          maxItems: 2000
        game:
          $ref: '#/components/schemas/PdnExportGame'
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: For the whole game. The default is a fixed amount of work, of about two seconds at most.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    CheckersStatus:
      type: string
      enum:
      - playing
      - won
      - drawn
    CheckersVerdict:
      type: string
      description: Judged by the chance of winning. A move that changes a proved outcome is a blunder.
      enum:
      - forced
      - best
      - good
      - inaccuracy
      - mistake
      - blunder
    ClockRequest:
      type: object
      description: Each seat's time. Its first move is off the clock.
      required:
      - initial_ms
      properties:
        initial_ms:
          type: integer
          format: int64
          maximum: 2678400000
          minimum: 1000
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Added after each move on the clock. The default is 0.
          maximum: 2678400000
          minimum: 0
      additionalProperties: false
    Code:
      type: string
      description: 'The stable cause of an error or a warning. More may be added. So far: `invalid_json`, `missing_field`, `unknown_field`, `invalid_value`, `conflicting_fields`, `limit_exceeded`, `incomplete_body`, `unsupported_encoding`, `body_too_large`, `not_found`, `method_not_allowed`, `overloaded`, `internal`, `invalid_board`, `game_over`, `kings_not_allowed`, `invalid_fen`, `invalid_move`, `illegal_move`, `wrong_side`, `capture_required`, `greater_capture_required`, `unfinished_jump`, `ambiguous_move`, `uncrowned_man`, `invalid_pdn`, `unsupported_game_type`, `no_puzzle`, `other_difficulty`, `other_concepts`, `variant_assumed`, `encoding_assumed`, `tag_repaired`, `tag_repeated`, `tag_ignored`, `result_unclear`, `game_split`, `text_skipped`, `hops_joined`, `capture_inferred`, `variation_as_comment`, `annotation_left_out`, `more_warnings`, `invalid_train`, `train_required`, `trapped`, `stuck`, `invalid_level`, `unknown_level`, `invalid_link`, `invalid_program`, `too_many_slots`, `paint_not_allowed`, `invalid_layout`, `invalid_state`, `unsupported_state_version`, `wrong_action`, `invalid_destination`, `invalid_answer`, `already_taken`, `unauthorized`, `unknown_match`, `unknown_invite`, `match_full`, `not_started`, `stale_turn`, `not_your_turn`, `no_draw_offer`, `no_takeback_offer`, `takeback_not_allowed`, `not_host`, `too_soon`, `too_late`, `not_over`, `rematch_not_allowed`, `key_reused`, `cursor_expired`, `too_many_requests`, `storage_unavailable`, `needs_server`, `file_unavailable`.'
      x-extensible-enum:
      - invalid_json
      - missing_field
      - unknown_field
      - invalid_value
      - conflicting_fields
      - limit_exceeded
      - incomplete_body
      - unsupported_encoding
      - body_too_large
      - not_found
      - method_not_allowed
      - overloaded
      - internal
      - invalid_board
      - game_over
      - kings_not_allowed
      - invalid_fen
      - invalid_move
      - illegal_move
      - wrong_side
      - capture_required
      - greater_capture_required
      - unfinished_jump
      - ambiguous_move
      - uncrowned_man
      - invalid_pdn
      - unsupported_game_type
      - no_puzzle
      - other_difficulty
      - other_concepts
      - variant_assumed
      - encoding_assumed
      - tag_repaired
      - tag_repeated
      - tag_ignored
      - result_unclear
      - game_split
      - text_skipped
      - hops_joined
      - capture_inferred
      - variation_as_comment
      - annotation_left_out
      - more_warnings
      - invalid_train
      - train_required
      - trapped
      - stuck
      - invalid_level
      - unknown_level
      - invalid_link
      - invalid_program
      - too_many_slots
      - paint_not_allowed
      - invalid_layout
      - invalid_state
      - unsupported_state_version
      - wrong_action
      - invalid_destination
      - invalid_answer
      - already_taken
      - unauthorized
      - unknown_match
      - unknown_invite
      - match_full
      - not_started
      - stale_turn
      - not_your_turn
      - no_draw_offer
      - no_takeback_offer
      - takeback_not_allowed
      - not_host
      - too_soon
      - too_late
      - not_over
      - rematch_not_allowed
      - key_reused
      - cursor_expired
      - too_many_requests
      - storage_unavailable
      - needs_server
      - file_unavailable
    CoinsLostEvent:
      type: object
      description: A red cell took coins from the player.
      required:
      - player
      - coins
      - type
      properties:
        player:
          type: integer
          minimum: 0
        coins:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - coins_lost
    CoinsPassedEvent:
      type: object
      description: Coins passed from one player to another, as a gift or a theft. It is 0 if there were none to take.
      required:
      - giver
      - receiver
      - coins
      - type
      properties:
        giver:
          type: integer
          minimum: 0
        receiver:
          type: integer
          minimum: 0
        coins:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - coins_passed
    CoinsWonEvent:
      type: object
      description: A green cell paid the player.
      required:
      - player
      - coins
      - type
      properties:
        player:
          type: integer
          minimum: 0
        coins:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - coins_won
    ColorCounts:
      type: object
      description: They add up to the phase's cells, with or without those where a line enters.
      properties:
        green:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000
          minimum: 0
        red:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000
          minimum: 0
        yellow:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000
          minimum: 0
        white:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000
          minimum: 0
      additionalProperties: false
    Concept:
      type: string
      description: 'An idea that a level can teach. More may be added. So far: `loop`, `conditions`, `functions`, `paint`, `stack`.'
      x-extensible-enum:
      - loop
      - conditions
      - functions
      - paint
      - stack
    Event:
      type: object
      description: Something that happened. Players are given by seat, and every change of coins, stars or cell is in one. `KnownEvent` says which fields each `type` has.
      required:
      - type
      properties:
        type:
          type: string
          description: 'Which kind this is. More may be added. So far: `rolled`, `moved`, `star_bought`, `coins_won`, `coins_lost`, `card_drawn`, `coins_passed`, `stars_won`, `stars_passed`, `teleported`, `swapped`, `pushed_back`, `minigame_started`, `answered`, `minigame_scored`, `round_started`, `game_over`, `phrase_revealed`.'
          x-extensible-enum:
          - rolled
          - moved
          - star_bought
          - coins_won
          - coins_lost
          - card_drawn
          - coins_passed
          - stars_won
          - stars_passed
          - teleported
          - swapped
          - pushed_back
          - minigame_started
          - answered
          - minigame_scored
          - round_started
          - game_over
          - phrase_revealed
        player:
          type: integer
          minimum: 0
        dice:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        from:
          type: integer
          minimum: 0
        to:
          type: integer
          minimum: 0
        path:
          type: array
          items:
            type: integer
            minimum: 0
        price:
          type: integer
          format: int32
          minimum: 0
        cell:
          type: integer
          minimum: 0
        star:
          type: integer
          minimum: 0
        coins:
          description: Its shape depends on `type`.
        card:
          $ref: '#/components/schemas/Card'
        giver:
          type: integer
          minimum: 0
        receiver:
          type: integer
          minimum: 0
        stars:
          type: integer
          format: int32
          minimum: 0
        rival:
          type: integer
          minimum: 0
        player_to:
          type: integer
          minimum: 0
        rival_to:
          type: integer
          minimum: 0
        game:
          $ref: '#/components/schemas/Minigame'
        participants:
          type: array
          items:
            type: integer
            minimum: 0
        taken:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        answers:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        secret:
          oneOf:
          - $ref: '#/components/schemas/Secret'
          - type: 'null'
        points:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        round:
          type: integer
          format: int32
          minimum: 0
        ranking:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        winners:
          type: array
          items:
            type: integer
            minimum: 0
        phrase:
          type: string
    Failure:
      type: object
      description: Every failure. `play` and `play2d` are always empty.
      required:
      - play
      - play2d
      - error
      - code
      - field
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: The cause in words and, where there is one, the cure.
        code:
          $ref: '#/components/schemas/Code'
        field:
          type:
          - string
          - 'null'
          description: The path of the offending value, such as `moves[3]`.
        legal:
          type: array
          items:
            type: string
          description: 'With a refused move of checkers: the moves that could be played instead.'
        rule:
          $ref: '#/components/schemas/BrokenRule'
    GameOverEvent:
      type: object
      description: The last round is over.
      required:
      - ranking
      - winners
      - type
      properties:
        ranking:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        winners:
          type: array
          items:
            type: integer
            minimum: 0
        type:
          type: string
          enum:
          - game_over
    GenerateReply:
      type: object
      required:
      - play
      - play2d
      - error
      - level
      - program
      - program_text
      - length
      - shortest
      - difficulty
      - needs
      - link
      - seed
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        level:
          $ref: '#/components/schemas/TileLevel'
        program:
          type: array
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: A solution, which fills every slot.
        program_text:
          type: string
        length:
          type: integer
          minimum: 0
        shortest:
          type: boolean
          description: Whether it is proved that no solution is shorter. A level is kept only if it is.
        difficulty:
          type: number
          format: double
          description: As from `/robozzle/rate`.
        needs:
          type: array
          items:
            $ref: '#/components/schemas/Concept'
          description: As from `/robozzle/rate`.
        link:
          type: string
          description: The level and the solution, as from `/robozzle/run`.
        seed:
          type: integer
          format: int64
          minimum: 0
        warning:
          $ref: '#/components/schemas/Warning'
          description: Present if the level lacks a concept that was asked for, or its difficulty is over 0.75 from the request.
    GenerateRequest:
      type: object
      properties:
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: One seed gives one level within a release. The server picks one if it is left out.
          maximum: 9007199254740991
          minimum: 0
        difficulty:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 2.
          maximum: 4
          minimum: 1
        concepts:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Concept'
          description: What every solution must use.
      additionalProperties: false
    Grade:
      type: object
      description: The figures are null if the program could not be run.
      required:
      - name
      - result
      - steps
      - length
      - stars_left
      - error
      - code
      properties:
        name:
          type:
          - string
          - 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/RunResult'
          - type: 'null'
        steps:
          type:
          - integer
          - 'null'
          format: int32
          description: Moves, turns and paints.
          minimum: 0
        length:
          type:
          - integer
          - 'null'
          description: The slots filled.
          minimum: 0
        stars_left:
          type:
          - integer
          - 'null'
          minimum: 0
        changes:
          type:
          - integer
          - 'null'
          description: 'Present with `time_ms`: how many slots differ from the nearest solution that was found, as in a hint. Null if none was.'
          minimum: 0
        error:
          type: string
          description: Why the program could not be run, or else empty.
        code:
          oneOf:
          - $ref: '#/components/schemas/Code'
          - type: 'null'
    GradeReply:
      type: object
      required:
      - play
      - play2d
      - error
      - results
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Grade'
          description: One for each program, in order.
    GradeRequest:
      type: object
      description: The level is given as for `/robozzle/run`. A program in `link` is ignored.
      required:
      - programs
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
        programs:
          type: array
          items:
            $ref: '#/components/schemas/Submission'
          maxItems: 200
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: With this, each result has `changes`. It is the time for all of them together.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    Heading:
      type: string
      description: One of the four ways to face.
      enum:
      - up
      - right
      - down
      - left
    Health:
      type: object
      required:
      - error
      - status
      - version
      properties:
        error:
          type: string
          description: Always empty.
        status:
          type: string
          description: Always `ok`.
        version:
          type: string
          description: The release that is running.
    HintReply:
      type: object
      description: The fields that describe a solution are null unless `result` is `hint` or `clear`.
      required:
      - play
      - play2d
      - error
      - result
      - changes
      - edit
      - program
      - program_text
      - link
      properties:
        reason:
          $ref: '#/components/schemas/UnsolvableReason'
          description: Present with `unsolvable`.
        square:
          type: array
          items:
            type: integer
            format: int32
          description: 'With `unreachable_star`: its row and column.'
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        result:
          $ref: '#/components/schemas/HintResult'
        changes:
          type:
          - integer
          - 'null'
          description: How many slots of the solution differ from the player's.
          minimum: 0
        edit:
          oneOf:
          - $ref: '#/components/schemas/SlotEdit'
            description: The first of those to change.
          - type: 'null'
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: The whole solution, slot for slot.
        program_text:
          type:
          - string
          - 'null'
        link:
          type:
          - string
          - 'null'
          description: The level and the solution, as from `/robozzle/run`.
    HintRequest:
      type: object
      description: The level and the program are given as for `/robozzle/run`. With no program, the player has written nothing.
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: The player's program as it stands, with its gaps and mistakes.
        program_text:
          type:
          - string
          - 'null'
          description: The same as text.
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How long to search. The default is 1,000.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    HintResult:
      type: string
      description: |-
        `clear` if the program already wins. `unsolvable` is said of the level, and only when it is proved.
        `unknown` means that time ran out.
      enum:
      - clear
      - hint
      - unsolvable
      - unknown
      x-enum-varnames:
      - HINT_CLEAR
      - HINT
      - HINT_UNSOLVABLE
      - HINT_UNKNOWN
    KnownEvent:
      oneOf:
      - $ref: '#/components/schemas/RolledEvent'
      - $ref: '#/components/schemas/MovedEvent'
      - $ref: '#/components/schemas/StarBoughtEvent'
      - $ref: '#/components/schemas/CoinsWonEvent'
      - $ref: '#/components/schemas/CoinsLostEvent'
      - $ref: '#/components/schemas/CardDrawnEvent'
      - $ref: '#/components/schemas/CoinsPassedEvent'
      - $ref: '#/components/schemas/StarsWonEvent'
      - $ref: '#/components/schemas/StarsPassedEvent'
      - $ref: '#/components/schemas/TeleportedEvent'
      - $ref: '#/components/schemas/SwappedEvent'
      - $ref: '#/components/schemas/PushedBackEvent'
      - $ref: '#/components/schemas/MinigameStartedEvent'
      - $ref: '#/components/schemas/AnsweredEvent'
      - $ref: '#/components/schemas/MinigameScoredEvent'
      - $ref: '#/components/schemas/RoundStartedEvent'
      - $ref: '#/components/schemas/GameOverEvent'
      - $ref: '#/components/schemas/PhraseRevealedEvent'
      description: Any `Event` that this release sends, with its exact fields.
      discriminator:
        propertyName: type
        mapping:
          answered: '#/components/schemas/AnsweredEvent'
          card_drawn: '#/components/schemas/CardDrawnEvent'
          coins_lost: '#/components/schemas/CoinsLostEvent'
          coins_passed: '#/components/schemas/CoinsPassedEvent'
          coins_won: '#/components/schemas/CoinsWonEvent'
          game_over: '#/components/schemas/GameOverEvent'
          minigame_scored: '#/components/schemas/MinigameScoredEvent'
          minigame_started: '#/components/schemas/MinigameStartedEvent'
          moved: '#/components/schemas/MovedEvent'
          phrase_revealed: '#/components/schemas/PhraseRevealedEvent'
          pushed_back: '#/components/schemas/PushedBackEvent'
          rolled: '#/components/schemas/RolledEvent'
          round_started: '#/components/schemas/RoundStartedEvent'
          star_bought: '#/components/schemas/StarBoughtEvent'
          stars_passed: '#/components/schemas/StarsPassedEvent'
          stars_won: '#/components/schemas/StarsWonEvent'
          swapped: '#/components/schemas/SwappedEvent'
          teleported: '#/components/schemas/TeleportedEvent'
    KnownPending:
      oneOf:
      - $ref: '#/components/schemas/RollPending'
      - $ref: '#/components/schemas/MovePending'
      - $ref: '#/components/schemas/MinigamePending'
      - $ref: '#/components/schemas/OverPending'
      description: Any `Pending` that this release sends, with its exact fields.
      discriminator:
        propertyName: type
        mapping:
          minigame: '#/components/schemas/MinigamePending'
          move: '#/components/schemas/MovePending'
          over: '#/components/schemas/OverPending'
          roll: '#/components/schemas/RollPending'
    KnownSecret:
      oneOf:
      - $ref: '#/components/schemas/CardsSecret'
      - $ref: '#/components/schemas/LuckyStickSecret'
      - $ref: '#/components/schemas/NumberSecret'
      - $ref: '#/components/schemas/VowelsSecret'
      description: Any `Secret` that this release sends, with its exact fields.
      discriminator:
        propertyName: type
        mapping:
          cards: '#/components/schemas/CardsSecret'
          lucky_stick: '#/components/schemas/LuckyStickSecret'
          number: '#/components/schemas/NumberSecret'
          vowels: '#/components/schemas/VowelsSecret'
    Layout:
      type: object
      description: A board. Its first phase is a ring, and everyone starts on its first cell.
      required:
      - phases
      properties:
        phases:
          type: array
          items:
            $ref: '#/components/schemas/Phase'
          description: Cells are numbered from 0 across these, in order. There may be 1,000 in all.
      additionalProperties: false
    LevelInput:
      type: object
      description: A level in tile form. The `id`, `order` and `lesson` of a campaign level are ignored.
      required:
      - board
      - point
      - fn
      properties:
        board:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              maximum: 5
              minimum: -1
          description: 'Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.'
        point:
          type: array
          items:
            type: integer
            format: int32
            maximum: 63
            minimum: 0
          description: 'The robot''s row, column and heading: 0 up, 1 right, 2 down, 3 left.'
          maxItems: 3
          minItems: 3
        fn:
          type: array
          items:
            type: integer
            format: int32
            maximum: 20
            minimum: 0
          description: The slots of each function, F1 first.
        paint:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            maximum: 2
            minimum: 0
          description: The colours that a program may paint. The default is all three.
        timeout:
          type:
          - integer
          - 'null'
          format: int32
          description: How many slots a run may reach, whether they act or not. The default is 1,000.
          maximum: 10000
          minimum: 1
        max_steps:
          type:
          - integer
          - 'null'
          format: int32
          description: How many moves, turns and paints a run may make. With this, `timeout` is ignored.
          maximum: 10000
          minimum: 1
        title:
          type:
          - string
          - 'null'
          description: It comes back in the reply's `level`.
        about:
          type:
          - string
          - 'null'
          description: It comes back in the reply's `level`.
        id:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        order:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        lesson:
          type:
          - string
          - 'null'
      additionalProperties: false
    LuckyStickSecret:
      type: object
      description: The length of each stick, from 1 to 4.
      required:
      - sticks
      - type
      properties:
        sticks:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        type:
          type: string
          enum:
          - lucky_stick
    Match:
      type: object
      description: It has a field for each game, which is null for all but its own. A party is also null until it starts.
      required:
      - id
      - game
      - status
      - version
      - history
      - turn
      - seats
      - waiting_for
      - remaining_ms
      - increment_ms
      - turn_remaining_ms
      - result
      - created_at
      - updated_at
      - deadline
      - rematch
      - checkers
      - party
      - robozzle
      properties:
        id:
          type: string
          description: Whoever has it may watch.
        game:
          $ref: '#/components/schemas/MatchGame'
        status:
          $ref: '#/components/schemas/MatchStatus'
        version:
          type: integer
          format: int32
          description: The number of entries in the log.
          minimum: 0
        history:
          type: string
          description: Identifies the log up to `version`. Send it with `after`, and the server can tell if a failover changed that log.
        turn:
          type: integer
          format: int32
          description: Counts decisions, from 0. An action must quote it.
          minimum: 0
        seats:
          type: array
          items:
            $ref: '#/components/schemas/MatchSeat'
        waiting_for:
          type: array
          items:
            type: integer
            minimum: 0
          description: The seats whose decision is due, ascending.
        remaining_ms:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int64
          description: Each seat's time as this was written. Null with no clock.
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: What each move on the clock adds. Null with no clock.
        turn_remaining_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: What is left of `turn_ms`, or of a race's `duration_ms`. Null with neither.
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
          - type: 'null'
        created_at:
          type: string
          description: RFC 3339 in UTC, with milliseconds, as every time of day is.
        updated_at:
          type: string
        deadline:
          type:
          - string
          - 'null'
          description: When the time for the decision that is due runs out. After an outage it moves, with no entry.
        rematch:
          oneOf:
          - $ref: '#/components/schemas/MatchRematch'
          - type: 'null'
        checkers:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/MatchCheckers'
        party:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/PartyGame'
        robozzle:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/MatchRace'
    MatchAction:
      type: string
      description: An action of the match's game, or one of the last five, which are about the match itself.
      enum:
      - move
      - resign
      - offer_draw
      - accept_draw
      - decline_draw
      - offer_takeback
      - accept_takeback
      - decline_takeback
      - roll
      - answer
      - submit
      - abort
      - leave
      - remove
      - start
      - finish
    MatchActionReply:
      type: object
      description: '`entries` has the action''s own, or none if it had been done before.'
      required:
      - error
      - match
      - entries
      - reload
      - play
      - play2d
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
        entries:
          type: array
          items:
            $ref: '#/components/schemas/MatchEntry'
        reload:
          type: boolean
          description: |-
            True if the database has lost entries that the client was given, as a failover can. `entries` is then empty.
            Forget the earlier ones, and draw from `match`.
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
    MatchActionRequest:
      type: object
      required:
      - action
      properties:
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The match's `turn`. Moves, rolls, answers and everything about offers need it.
          maximum: 2147483647
          minimum: 0
        action:
          $ref: '#/components/schemas/MatchAction'
        move:
          type:
          - string
          - 'null'
          description: With `move`, in checkers.
        to:
          type:
          - integer
          - 'null'
          format: int32
          description: 'With `move`, in the party: the `to` of one of the options.'
          maximum: 999
          minimum: 0
        value:
          type:
          - integer
          - 'null'
          format: int32
          description: With `answer`.
          maximum: 1000000
          minimum: 0
        level:
          type:
          - integer
          - 'null'
          format: int32
          description: 'With `submit`: an index into the race''s `levels`.'
          maximum: 9
          minimum: 0
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: With `submit`, the program comes in one of `program`, `program_text` and `link`, as for `/robozzle/run`.
        program_text:
          type:
          - string
          - 'null'
        link:
          type:
          - string
          - 'null'
        seat:
          type:
          - integer
          - 'null'
          format: int32
          description: With `remove`.
          maximum: 2147483647
          minimum: 0
        version:
          type:
          - integer
          - 'null'
          format: int32
          description: 'With `remove`: a seat that was taken after this version is left alone, which makes a retry safe.'
          maximum: 2147483647
          minimum: 0
        bot:
          type:
          - integer
          - 'null'
          format: int32
          description: 'With `start`: the level of the bots that take the open seats. The default is 5.'
          maximum: 10
          minimum: 1
      additionalProperties: false
    MatchCheckers:
      type: object
      required:
      - variant
      - fen
      - moves
      - position
      - draw_offer
      - takeback_offer
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type: string
          description: The starting position. Seat 0 has the side that moves first in it.
        moves:
          type: array
          items:
            type: string
        position:
          $ref: '#/components/schemas/CheckersPosition'
        draw_offer:
          type:
          - integer
          - 'null'
          description: The seat whose offer of a draw stands.
          minimum: 0
        takeback_offer:
          type:
          - integer
          - 'null'
          description: The seat whose request to take its last move back stands.
          minimum: 0
    MatchCreateReply:
      type: object
      required:
      - error
      - match
      - seat
      - token
      - host_token
      - invite
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
        seat:
          type:
          - integer
          - 'null'
          description: Null for a creator with no seat.
          minimum: 0
        token:
          type:
          - string
          - 'null'
          description: That seat's secret, to send as a bearer token.
        host_token:
          type:
          - string
          - 'null'
          description: Authorises the host's actions. It is `token` if the creator has a seat. Null for a match that an earlier release made.
        invite:
          type:
          - string
          - 'null'
          description: For others to join with. Null if no seat was left open.
    MatchCreateRequest:
      type: object
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/MatchGame'
        seats:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SeatRequest'
          description: Two for checkers, where seat 0 moves first, and two to four for the party.
          maxItems: 4
          minItems: 2
        open_seats:
          type:
          - integer
          - 'null'
          format: int32
          description: For a race, in place of `seats`.
          maximum: 40
          minimum: 1
        token:
          type:
          - string
          - 'null'
          description: One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
          description: For checkers. The default is the opening.
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'For checkers: moves that have already been played from `fen`. They cannot be taken back.'
          maxItems: 2000
        clock:
          $ref: '#/components/schemas/ClockRequest'
        turn_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The most for one decision. After that, a seat of checkers loses on time, and in the party a bot decides.
          maximum: 2678400000
          minimum: 1000
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            For checkers: the match is aborted if a side's first move takes longer. The default is `turn_ms`, or else ten minutes
            with a `clock`.
          maximum: 2678400000
          minimum: 1000
        takebacks:
          type:
          - boolean
          - 'null'
          description: For checkers. The default is true.
        bot_delay_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The least time that a bot takes over a decision, unless its clock is short. The default is 0.
          maximum: 10000
          minimum: 0
        tags:
          type:
          - object
          - 'null'
          description: 'For checkers: up to 20 tags for the PDN, such as `Event`.'
          additionalProperties:
            type: string
          propertyNames:
            type: string
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: For the party. The default is 10.
          maximum: 100
          minimum: 1
        layout:
          $ref: '#/components/schemas/Layout'
        rules:
          $ref: '#/components/schemas/RulesInput'
        phrases:
          type:
          - array
          - 'null'
          items:
            type: string
          description: For the party, as for `/party/new`.
          maxItems: 100
          minItems: 1
        levels:
          type: array
          items:
            $ref: '#/components/schemas/RaceLevel'
          description: For a race.
          maxItems: 10
          minItems: 1
        duration_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'For a race: it ends this long after its start. With none, the host ends it.'
          maximum: 2678400000
          minimum: 1000
      additionalProperties: false
    MatchEntry:
      type: object
      description: One line of the log.
      required:
      - version
      - seat
      - action
      - move
      - by
      - by_bot
      - events
      - at
      - remaining_ms
      properties:
        version:
          type: integer
          format: int32
          description: From 1.
          minimum: 0
        seat:
          type: integer
          description: The seat that was affected, or else 0.
          minimum: 0
        action:
          type: string
          description: An action, or `join`, `time`, `rematch`, `rename`, `token`, `end` or `erase`. More may be added.
        move:
          type:
          - string
          - 'null'
          description: A move of checkers.
        by:
          type: string
          description: '`seat`, `bot`, `clock`, `host` or `service`.'
        by_bot:
          type: boolean
          description: Whether a bot decided it, for its own seat or for one that ran out of time.
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: What happened in the party.
        at:
          type:
          - string
          - 'null'
          description: Null if an earlier release stored it.
        remaining_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The mover's clock after a move.
    MatchGame:
      type: string
      description: 'A game that can be hosted. More may be added. So far: `checkers`, `party`, `robozzle`.'
      x-extensible-enum:
      - checkers
      - party
      - robozzle
    MatchInviteRequest:
      type: object
      required:
      - invite
      properties:
        invite:
          type: string
          description: In any letter case, with or without its dash.
      additionalProperties: false
    MatchJoinReply:
      type: object
      required:
      - error
      - match
      - seat
      - token
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
        seat:
          type: integer
          minimum: 0
        token:
          type: string
          description: That seat's secret, to send as a bearer token.
    MatchJoinRequest:
      type: object
      required:
      - invite
      properties:
        invite:
          type: string
          description: In any letter case, with or without its dash.
        name:
          type:
          - string
          - 'null'
          description: The default is such as `Player 2`.
          maxLength: 40
        token:
          type:
          - string
          - 'null'
          description: One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
      additionalProperties: false
    MatchPdnReply:
      type: object
      required:
      - error
      - pdn
      properties:
        error:
          type: string
          description: Always empty.
        pdn:
          type: string
          description: The game so far, as PDN 3.0.
    MatchProgram:
      type: object
      description: A seat's latest program at one level of a race.
      required:
      - seat
      - level
      - program_text
      - result
      properties:
        seat:
          type: integer
          minimum: 0
        level:
          type: integer
          minimum: 0
        program_text:
          type: string
        result:
          $ref: '#/components/schemas/RunResult'
    MatchProgramsReply:
      type: object
      required:
      - error
      - programs
      properties:
        error:
          type: string
          description: Always empty.
        programs:
          type: array
          items:
            $ref: '#/components/schemas/MatchProgram'
    MatchQuickRequest:
      type: object
      description: Callers are paired if they send the same game, settings, `players` and `pool`.
      required:
      - game
      - token
      properties:
        game:
          $ref: '#/components/schemas/MatchGame'
        name:
          type:
          - string
          - 'null'
          description: The default is such as `Player 2`.
          maxLength: 40
        token:
          type: string
          description: One of the client's own making, of 22 to 128 URL-safe characters.
        players:
          type:
          - integer
          - 'null'
          format: int32
          description: For the party. The default is 4.
          maximum: 40
          minimum: 1
        pool:
          type:
          - string
          - 'null'
          description: Any text, to keep skills or regions apart.
          maxLength: 128
        bot_after_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: If this caller is the first, bots take the seats that are still open after this long.
          maximum: 2678400000
          minimum: 0
        bot:
          type:
          - integer
          - 'null'
          format: int32
          description: Their level. The default is 5.
          maximum: 10
          minimum: 1
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
          description: For checkers. The default is the opening.
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'For checkers: moves that have already been played from `fen`. They cannot be taken back.'
          maxItems: 2000
        clock:
          $ref: '#/components/schemas/ClockRequest'
        turn_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The most for one decision. After that, a seat of checkers loses on time, and in the party a bot decides.
          maximum: 2678400000
          minimum: 1000
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            For checkers: the match is aborted if a side's first move takes longer. The default is `turn_ms`, or else ten minutes
            with a `clock`.
          maximum: 2678400000
          minimum: 1000
        takebacks:
          type:
          - boolean
          - 'null'
          description: For checkers. The default is true.
        bot_delay_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The least time that a bot takes over a decision, unless its clock is short. The default is 0.
          maximum: 10000
          minimum: 0
        tags:
          type:
          - object
          - 'null'
          description: 'For checkers: up to 20 tags for the PDN, such as `Event`.'
          additionalProperties:
            type: string
          propertyNames:
            type: string
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: For the party. The default is 10.
          maximum: 100
          minimum: 1
        layout:
          $ref: '#/components/schemas/Layout'
        rules:
          $ref: '#/components/schemas/RulesInput'
        phrases:
          type:
          - array
          - 'null'
          items:
            type: string
          description: For the party, as for `/party/new`.
          maxItems: 100
          minItems: 1
        levels:
          type: array
          items:
            $ref: '#/components/schemas/RaceLevel'
          description: For a race.
          maxItems: 10
          minItems: 1
        duration_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'For a race: it ends this long after its start. With none, the host ends it.'
          maximum: 2678400000
          minimum: 1000
      additionalProperties: false
    MatchRace:
      type: object
      required:
      - levels
      - progress
      - ranking
      properties:
        levels:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TileLevel'
          description: Null until the start.
        progress:
          type: array
          items:
            type: array
            items:
              type:
              - object
              - 'null'
          description: For each seat, a list with null or `{attempts, stars_left, length, cleared}` for each level.
        ranking:
          type: array
          items:
            type: integer
            minimum: 0
          description: 'The taken seats: most levels cleared, then fewest slots in those, then earliest.'
    MatchRematch:
      type: object
      description: The match that follows a finished one.
      required:
      - id
      - seats
      properties:
        id:
          type: string
        seats:
          type: array
          items:
            type: integer
            minimum: 0
          description: The seats of the finished match that have accepted, ascending.
    MatchRematchReply:
      type: object
      required:
      - error
      - match
      - seat
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
          description: The new match, in which the caller's token also works.
        seat:
          type: integer
          minimum: 0
    MatchReply:
      type: object
      description: A match, and some of its log.
      required:
      - error
      - match
      - entries
      - reload
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
        entries:
          type: array
          items:
            $ref: '#/components/schemas/MatchEntry'
        reload:
          type: boolean
          description: |-
            True if the database has lost entries that the client was given, as a failover can. `entries` is then empty.
            Forget the earlier ones, and draw from `match`.
    MatchResult:
      type: object
      description: How a match ended.
      required:
      - winners
      - reason
      properties:
        winners:
          type: array
          items:
            type: integer
            minimum: 0
          description: Seats. It is empty for a draw.
        reason:
          type: string
          description: |-
            The game's own reason, or `resigned`, `agreed`, `time`, `aborted`, `move_limit`, `finished` or `adjudicated`. More may be
            added.
    MatchSeat:
      type: object
      required:
      - name
      - bot
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null while the seat is open. It is text, not markup.
        bot:
          type:
          - integer
          - 'null'
          format: int32
          description: A level, or null for a person.
          minimum: 0
    MatchStatus:
      type: string
      description: 'A match is waiting until every seat is taken, or its host starts it. More may be added. So far: `waiting`, `playing`, `over`.'
      x-extensible-enum:
      - waiting
      - playing
      - over
    MatchSummary:
      type: object
      description: Its fields mean what those of a `Match` do.
      required:
      - id
      - game
      - variant
      - status
      - version
      - created_at
      - updated_at
      - deadline
      - seats
      - waiting_for
      - result
      - metadata
      properties:
        id:
          type: string
        game:
          $ref: '#/components/schemas/MatchGame'
        variant:
          type:
          - string
          - 'null'
          description: Null unless the game is checkers.
        status:
          $ref: '#/components/schemas/MatchStatus'
        version:
          type: integer
          format: int32
          minimum: 0
        created_at:
          type: string
        updated_at:
          type: string
        deadline:
          type:
          - string
          - 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SummarySeat'
        waiting_for:
          type: array
          items:
            type: integer
            minimum: 0
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
          - type: 'null'
        metadata:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
    Minigame:
      type: string
      description: A minigame. `rock_paper_scissors` is the duel; one of the others ends each round.
      enum:
      - cards
      - lucky_stick
      - number
      - vowels
      - race
      - rockets
      - rock_paper_scissors
    MinigamePending:
      type: object
      description: '`/party/minigame`, by `player`. The `participants` answer one at a time.'
      required:
      - game
      - min
      - max
      - taken
      - player
      - participants
      - type
      properties:
        game:
          $ref: '#/components/schemas/Minigame'
          description: What is being played.
        min:
          type: integer
          format: int32
          description: The lowest answer allowed.
          minimum: 0
        max:
          type: integer
          format: int32
          description: The highest answer allowed.
          minimum: 0
        taken:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The cards or sticks that are gone.
        phrase:
          type: string
          description: 'For `vowels`: the phrase to show for a moment.'
        seconds:
          type: integer
          format: int32
          description: 'For `race`: how long the keys are counted.'
          minimum: 0
        presses:
          type: integer
          format: int32
          description: 'For `rockets`: how many presses are timed.'
          minimum: 0
        player:
          type: integer
          minimum: 0
        participants:
          type: array
          items:
            type: integer
            minimum: 0
        type:
          type: string
          enum:
          - minigame
    MinigameScoredEvent:
      type: object
      description: Everyone has answered. The lists follow `participants`, and `coins` is what each gained or lost.
      required:
      - game
      - participants
      - answers
      - secret
      - points
      - coins
      - type
      properties:
        game:
          $ref: '#/components/schemas/Minigame'
        participants:
          type: array
          items:
            type: integer
            minimum: 0
        answers:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        secret:
          oneOf:
          - $ref: '#/components/schemas/Secret'
          - type: 'null'
        points:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        coins:
          type: array
          items:
            type: integer
            format: int32
        type:
          type: string
          enum:
          - minigame_scored
    MinigameStartedEvent:
      type: object
      description: A minigame or a duel began. A tied duel begins again.
      required:
      - game
      - participants
      - type
      properties:
        game:
          $ref: '#/components/schemas/Minigame'
        participants:
          type: array
          items:
            type: integer
            minimum: 0
        type:
          type: string
          enum:
          - minigame_started
    MovePending:
      type: object
      description: '`/party/move`, by `player`, to one of `options`.'
      required:
      - player
      - dice
      - options
      - type
      properties:
        player:
          type: integer
          minimum: 0
        dice:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        options:
          type: array
          items:
            $ref: '#/components/schemas/PartyOption'
        type:
          type: string
          enum:
          - move
    MoveReply:
      type: object
      required:
      - play
      - play2d
      - error
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Empty, unless the player has no move.
    MoveRequest:
      type: object
      description: Unknown keys are ignored, and `Board` and `Player` are also read.
      required:
      - board
      - player
      properties:
        board:
          type: string
          description: |-
            64 of `w`, `b` and `0`, row by row, with White at the bottom. Also read: 8 rows, in an array or with
            white space between them.
        player:
          $ref: '#/components/schemas/Side'
    MovedEvent:
      type: object
      description: The player walked along `path`, which ends on `to`.
      required:
      - player
      - from
      - to
      - path
      - type
      properties:
        player:
          type: integer
          minimum: 0
        from:
          type: integer
          minimum: 0
        to:
          type: integer
          minimum: 0
        path:
          type: array
          items:
            type: integer
            minimum: 0
        type:
          type: string
          enum:
          - moved
    NumberSecret:
      type: object
      description: The number to guess.
      required:
      - number
      - type
      properties:
        number:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - number
    OverPending:
      type: object
      description: 'Nothing: the game is over. `ranking` is best first, and `winners` are seats, ascending.'
      required:
      - ranking
      - winners
      - type
      properties:
        ranking:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        winners:
          type: array
          items:
            type: integer
            minimum: 0
        type:
          type: string
          enum:
          - over
    PartyAutoRequest:
      type: object
      required:
      - state
      properties:
        state:
          type: string
        seats:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            maximum: 3
            minimum: 0
          description: The seats that bots play. The default is all of them.
          maxItems: 4
        policy:
          $ref: '#/components/schemas/Policy'
          description: The default is `smart`.
      additionalProperties: false
    PartyCell:
      type: object
      required:
      - id
      - phase
      - kind
      - row
      - col
      - next
      properties:
        id:
          type: integer
          minimum: 0
        phase:
          type: string
          description: The name of its phase.
        kind:
          $ref: '#/components/schemas/CellKind'
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        next:
          type: array
          items:
            type: integer
            minimum: 0
          description: The cells one step away.
    PartyEventsReply:
      type: object
      description: '`play` and `play2d` are those of the last walk in `events`.'
      required:
      - play
      - play2d
      - error
      - state
      - game
      - events
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        state:
          type: string
          description: Opaque and URL-safe. Send it with the next action.
        game:
          $ref: '#/components/schemas/PartyGame'
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: Everything that happened, in order.
    PartyGame:
      type: object
      description: All that is needed to draw a game.
      required:
      - cells
      - players
      - star
      - round
      - rounds
      - rules
      - pending
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/PartyCell'
          description: By id. They never change, so a request about a match can ask for none with `cells=false`.
        players:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          description: By seat.
        star:
          type: integer
          description: The cell that the star is on.
          minimum: 0
        round:
          type: integer
          format: int32
          description: From 1.
          minimum: 0
        rounds:
          type: integer
          format: int32
          minimum: 0
        rules:
          $ref: '#/components/schemas/Rules'
        pending:
          $ref: '#/components/schemas/Pending'
    PartyLayoutReply:
      type: object
      required:
      - error
      - layout
      properties:
        error:
          type: string
          description: Always empty.
        layout:
          $ref: '#/components/schemas/Layout'
    PartyMinigameRequest:
      type: object
      required:
      - state
      - value
      properties:
        state:
          type: string
        value:
          type: integer
          format: int32
          description: From the pending `min` to its `max`, and not in `taken`.
          maximum: 1000000
          minimum: 0
      additionalProperties: false
    PartyMoveRequest:
      type: object
      required:
      - state
      - to
      properties:
        state:
          type: string
        to:
          type: integer
          format: int32
          description: The `to` of one of the options.
          maximum: 999
          minimum: 0
      additionalProperties: false
    PartyNewReply:
      type: object
      required:
      - play
      - play2d
      - error
      - state
      - game
      - seed
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        state:
          type: string
          description: Opaque and URL-safe. Send it with the next action.
        game:
          $ref: '#/components/schemas/PartyGame'
        seed:
          type: integer
          format: int64
          minimum: 0
    PartyNewRequest:
      type: object
      required:
      - players
      properties:
        players:
          type: array
          items:
            type: string
          description: Names of up to 40 characters, in turn order.
          maxItems: 4
          minItems: 2
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 10.
          maximum: 100
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Decides the board, the dice and the cards. The server picks one if it is left out.
          maximum: 9007199254740991
          minimum: 0
        layout:
          $ref: '#/components/schemas/Layout'
          description: The default is the classic board.
        rules:
          $ref: '#/components/schemas/RulesInput'
        phrases:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'For the `vowels` minigame: texts of up to 120 characters, each with 1 to 99 vowels. The default ones are in English.'
          maxItems: 100
          minItems: 1
      additionalProperties: false
    PartyOption:
      type: object
      description: A cell that the dice can reach. Its `play` holds cell ids.
      required:
      - play
      - play2d
      - to
      - path
      - kind
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        to:
          type: integer
          description: To send to `/party/move`.
          minimum: 0
        path:
          type: array
          items:
            type: integer
            minimum: 0
          description: The cells entered, `to` last.
        kind:
          $ref: '#/components/schemas/CellKind'
    PartyReply:
      type: object
      description: A game to keep and to draw.
      required:
      - play
      - play2d
      - error
      - state
      - game
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        state:
          type: string
          description: Opaque and URL-safe. Send it with the next action.
        game:
          $ref: '#/components/schemas/PartyGame'
    PartyRollReply:
      type: object
      description: '`play` and `play2d` are those of the first option.'
      required:
      - play
      - play2d
      - error
      - dice
      - options
      - state
      - game
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        dice:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        options:
          type: array
          items:
            $ref: '#/components/schemas/PartyOption'
          description: One for each destination, by ascending `to`.
        state:
          type:
          - string
          - 'null'
          description: Null for a look-up.
        game:
          oneOf:
          - $ref: '#/components/schemas/PartyGame'
            description: Null for a look-up.
          - type: 'null'
        seed:
          type: integer
          format: int64
          description: Present for a look-up.
          minimum: 0
    PartyRollRequest:
      type: object
      description: With `state`, a roll in that game. Without it, a look-up.
      properties:
        state:
          type:
          - string
          - 'null'
        dice:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            maximum: 6
            minimum: 1
          description: Real dice that were thrown. The server throws if they are left out.
          maxItems: 2
          minItems: 2
        from:
          type:
          - integer
          - 'null'
          format: int32
          description: 'For a look-up: the cell to start from. The default is 0.'
          maximum: 999
          minimum: 0
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'For a look-up: decides the colours and the dice. The server picks one if it is left out.'
          maximum: 9007199254740991
          minimum: 0
        layout:
          $ref: '#/components/schemas/Layout'
          description: 'For a look-up: the board. The default is the classic one.'
      additionalProperties: false
    PartyViewRequest:
      type: object
      required:
      - state
      properties:
        state:
          type: string
      additionalProperties: false
    PdnExportGame:
      type: object
      description: A game as an import returns it. Unknown keys are ignored.
      properties:
        tags:
          type:
          - object
          - 'null'
          description: Numbers are also read as values.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        variant:
          type:
          - string
          - 'null'
          description: The default is what the tags name, or else the request's `variant`.
        fen:
          type:
          - string
          - 'null'
          description: The starting position. The default is the `FEN` tag, or else the opening.
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          maxItems: 2000
        result:
          type:
          - string
          - 'null'
          description: |-
            `1-0` (the side that moves first won), `0-1`, `1/2-1/2`, `0-0` or `*`. The default is the
            `Result` tag, or else `*`.
        variations:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PdnVariation'
        notes:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PdnNote'
    PdnExportReply:
      type: object
      required:
      - error
      - pdn
      - warnings
      properties:
        error:
          type: string
          description: Always empty.
        pdn:
          type: string
          description: The file, as PDN 3.0.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: The notes and variations that do not fit their games, and were left out.
    PdnExportRequest:
      type: object
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/PdnExportGame'
          maxItems: 25000
        variant:
          $ref: '#/components/schemas/Variant'
        error:
          type:
          - string
          - 'null'
          description: Ignored, so that the reply of an import can be sent back whole.
      additionalProperties: false
    PdnGame:
      type: object
      description: One game of a file. If it has an `error`, `moves` holds those before it.
      required:
      - error
      - tags
      - variant
      - fen
      - moves
      - result
      - winner
      - final_fen
      - variations
      - notes
      - warnings
      properties:
        error:
          type: string
          description: Empty, unless there was nothing to do or to read.
        code:
          $ref: '#/components/schemas/Code'
          description: Present when `error` is not empty.
        tags:
          type: object
          description: The tags, in the file's order.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        variant:
          type:
          - string
          - 'null'
          description: Null if its `GameType` is of no variant.
        fen:
          type:
          - string
          - 'null'
          description: The starting position. Null if it could not be read.
        moves:
          type: array
          items:
            type: string
          description: The main line, as full paths.
        result:
          type: string
          description: '`1-0` (the side that moves first won), `0-1`, `1/2-1/2`, `0-0` or `*`.'
        winner:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: What `result` means in this variant.
          - type: 'null'
        final_fen:
          type:
          - string
          - 'null'
          description: The position after `moves`.
        variations:
          type: array
          items:
            $ref: '#/components/schemas/PdnVariation'
        notes:
          type: array
          items:
            $ref: '#/components/schemas/PdnNote'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Everything that was guessed, repaired or skipped.
    PdnImportReply:
      type: object
      description: The reply that `import` writes piece by piece.
      required:
      - games
      - error
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/PdnGame'
        error:
          type: string
          description: Always empty. A bad game has its own.
    PdnImportRequest:
      type: object
      required:
      - pdn
      properties:
        pdn:
          type: string
          description: The text of the file.
        variant:
          $ref: '#/components/schemas/Variant'
      additionalProperties: false
    PdnNote:
      type: object
      description: What stands after `ply` moves of a line.
      required:
      - line
      - ply
      - comment
      - marks
      properties:
        line:
          type: integer
          minimum: 0
        ply:
          type: integer
          minimum: 0
        comment:
          type:
          - string
          - 'null'
        marks:
          type: array
          items:
            type: string
          description: Such as `!`, `?!` and `$4`.
    PdnVariation:
      type: object
      description: |-
        Moves that take the place of those of line `parent`, from index `ply` on. Line 0 is `moves`,
        and line n is `variations[n - 1]`.
      required:
      - parent
      - ply
      - moves
      properties:
        parent:
          type: integer
          minimum: 0
        ply:
          type: integer
          minimum: 0
        moves:
          type: array
          items:
            type: string
    Pending:
      type: object
      description: What the game waits for. `KnownPending` says which fields each `type` has.
      required:
      - type
      properties:
        type:
          type: string
          description: 'Which kind this is. More may be added. So far: `roll`, `move`, `minigame`, `over`.'
          x-extensible-enum:
          - roll
          - move
          - minigame
          - over
        player:
          type: integer
          minimum: 0
        dice:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        options:
          type: array
          items:
            $ref: '#/components/schemas/PartyOption'
        game:
          $ref: '#/components/schemas/Minigame'
          description: What is being played.
        min:
          type: integer
          format: int32
          description: The lowest answer allowed.
          minimum: 0
        max:
          type: integer
          format: int32
          description: The highest answer allowed.
          minimum: 0
        taken:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The cards or sticks that are gone.
        phrase:
          type: string
          description: 'For `vowels`: the phrase to show for a moment.'
        seconds:
          type: integer
          format: int32
          description: 'For `race`: how long the keys are counted.'
          minimum: 0
        presses:
          type: integer
          format: int32
          description: 'For `rockets`: how many presses are timed.'
          minimum: 0
        participants:
          type: array
          items:
            type: integer
            minimum: 0
        ranking:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        winners:
          type: array
          items:
            type: integer
            minimum: 0
    Phase:
      type: object
      description: 'One path: a ring, or a line that leaves the first phase and joins it again.'
      required:
      - positions
      properties:
        name:
          type:
          - string
          - 'null'
          description: Shown on its cells. The default is its index.
          maxLength: 40
        circular:
          type:
          - boolean
          - 'null'
          description: Whether it is a ring, which needs 3 cells. Only the first ring is joined to anything.
        two_way:
          type:
          - boolean
          - 'null'
          description: Whether it can also be walked backwards.
        entry:
          type:
          - integer
          - 'null'
          format: int32
          description: 'For a line: the cell of the first phase that it leaves from.'
          maximum: 999
          minimum: 0
        exit:
          type:
          - integer
          - 'null'
          format: int32
          description: 'For a line: the cell of the first phase that it comes out on.'
          maximum: 999
          minimum: 0
        positions:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              maximum: 9999
              minimum: 0
            maxItems: 2
            minItems: 2
          description: The row and column of each cell, in walking order. No two cells share one.
        colors:
          $ref: '#/components/schemas/ColorCounts'
          description: Counts to shuffle. A list is also read, as `color_order`. With neither, each cell gets a random colour.
        color_order:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellKind'
          description: A colour for each cell, in order.
      additionalProperties: false
    PhraseRevealedEvent:
      type: object
      description: 'In a game with its own phrases: that of the `vowels` minigame which the next event scores.'
      required:
      - phrase
      - type
      properties:
        phrase:
          type: string
        type:
          type: string
          enum:
          - phrase_revealed
    Player:
      type: object
      description: One player.
      required:
      - name
      - cell
      - coins
      - stars
      properties:
        name:
          type: string
          description: As it was given. It is text, not markup.
        cell:
          type: integer
          description: Where the player stands.
          minimum: 0
        coins:
          type: integer
          format: int32
          description: Coins held.
          minimum: 0
        stars:
          type: integer
          format: int32
          description: Stars held.
          minimum: 0
    Policy:
      type: string
      description: How a bot chooses.
      enum:
      - smart
      - random
    PushedBackEvent:
      type: object
      description: The player lost a duel for a cell and went back one step.
      required:
      - player
      - from
      - to
      - type
      properties:
        player:
          type: integer
          minimum: 0
        from:
          type: integer
          minimum: 0
        to:
          type: integer
          minimum: 0
        type:
          type: string
          enum:
          - pushed_back
    RaceLevel:
      type: object
      description: Exactly one of these, as for `/robozzle/run`.
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
          description: Any program in it is ignored.
      additionalProperties: false
    RateReply:
      type: object
      required:
      - play
      - play2d
      - error
      - difficulty
      - result
      - length
      - shortest
      - needs
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        difficulty:
          type: number
          format: double
          description: From 1 to 5, on the scale of robozzle.com's votes.
        result:
          $ref: '#/components/schemas/SolveResult'
          description: As from `/robozzle/solve`.
        length:
          type:
          - integer
          - 'null'
          description: That of the shortest solution found.
          minimum: 0
        shortest:
          type: boolean
          description: Whether it is proved that no solution is shorter.
        needs:
          type: array
          items:
            $ref: '#/components/schemas/Concept'
          description: The concepts that every solution is proved to use.
    RateRequest:
      type: object
      description: The level is given as for `/robozzle/run`. A program in `link` is ignored.
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The most time to take. The default is a fixed amount of work, of about a second, so that the reply repeats.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    ReviewPlayers:
      type: object
      required:
      - w
      - b
      properties:
        w:
          $ref: '#/components/schemas/ReviewTally'
        b:
          $ref: '#/components/schemas/ReviewTally'
    ReviewTally:
      type: object
      required:
      - inaccuracies
      - mistakes
      - blunders
      properties:
        inaccuracies:
          type: integer
          minimum: 0
        mistakes:
          type: integer
          minimum: 0
        blunders:
          type: integer
          minimum: 0
    ReviewedPly:
      type: object
      required:
      - move
      - player
      - white_score
      - best
      - loss
      - verdict
      - line
      properties:
        move:
          type: string
        player:
          $ref: '#/components/schemas/Side'
        white_score:
          type: integer
          format: int32
          description: After the move, in hundredths of a man for White, from -1,000 to 1,000.
        best:
          type: string
        loss:
          type: integer
          format: int32
          description: What the move gave up against `best`, on the same scale.
        verdict:
          $ref: '#/components/schemas/CheckersVerdict'
        line:
          type: array
          items:
            type: string
          description: '`best`, and what would follow.'
    RobotPose:
      type: object
      required:
      - row
      - col
      - heading
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        heading:
          $ref: '#/components/schemas/Heading'
    RollPending:
      type: object
      description: '`/party/roll`, by `player`.'
      required:
      - player
      - type
      properties:
        player:
          type: integer
          minimum: 0
        type:
          type: string
          enum:
          - roll
    RolledEvent:
      type: object
      description: The player threw the dice.
      required:
      - player
      - dice
      - type
      properties:
        player:
          type: integer
          minimum: 0
        dice:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        type:
          type: string
          enum:
          - rolled
    RoundStartedEvent:
      type: object
      description: The next round began.
      required:
      - round
      - type
      properties:
        round:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - round_started
    Rules:
      type: object
      description: The amounts of a game, each at most [`Rules::MAX_AMOUNT`].
      required:
      - start_coins
      - start_stars
      - star_price
      - green_coins
      - red_coins
      - duel_coins
      - prizes
      properties:
        start_coins:
          type: integer
          format: int32
          description: Coins that each player starts with.
          minimum: 0
        start_stars:
          type: integer
          format: int32
          description: Stars that each player starts with.
          minimum: 0
        star_price:
          type: integer
          format: int32
          description: What the star costs.
          minimum: 0
        green_coins:
          type: integer
          format: int32
          description: What a green cell pays.
          minimum: 0
        red_coins:
          type: integer
          format: int32
          description: What a red cell takes.
          minimum: 0
        duel_coins:
          type: integer
          format: int32
          description: What the loser of a duel card pays the winner.
          minimum: 0
        prizes:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: What 4, 3, 2 and 1 points pay in a minigame.
    RulesInput:
      type: object
      description: The amounts to change.
      properties:
        start_coins:
          type:
          - integer
          - 'null'
          format: int32
          description: Coins that each player starts with. The default is 25.
          maximum: 1000
          minimum: 0
        start_stars:
          type:
          - integer
          - 'null'
          format: int32
          description: Stars that each player starts with. The default is 0.
          maximum: 1000
          minimum: 0
        star_price:
          type:
          - integer
          - 'null'
          format: int32
          description: What the star costs. The default is 10.
          maximum: 1000
          minimum: 0
        green_coins:
          type:
          - integer
          - 'null'
          format: int32
          description: What a green cell pays. The default is 10.
          maximum: 1000
          minimum: 0
        red_coins:
          type:
          - integer
          - 'null'
          format: int32
          description: What a red cell takes. The default is 10.
          maximum: 1000
          minimum: 0
        duel_coins:
          type:
          - integer
          - 'null'
          format: int32
          description: What the loser of a duel card pays the winner. The default is 5.
          maximum: 1000
          minimum: 0
        prizes:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            maximum: 1000
            minimum: 0
          description: What a minigame pays, best first. The default is 5, 3, 2 and 0.
          maxItems: 4
          minItems: 4
      additionalProperties: false
    RunAction:
      type: string
      enum:
      - forward
      - left
      - right
      - paint
      - call
      x-enum-varnames:
      - FORWARD
      - TURN_LEFT
      - TURN_RIGHT
      - PAINT
      - CALL
    RunReply:
      type: object
      required:
      - play
      - play2d
      - error
      - result
      - steps
      - stars_left
      - length
      - robot
      - board
      - level
      - link
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        result:
          $ref: '#/components/schemas/RunResult'
        steps:
          type: integer
          format: int32
          description: Moves, turns and paints.
          minimum: 0
        stars_left:
          type: integer
          minimum: 0
        length:
          type: integer
          description: The slots filled.
          minimum: 0
        robot:
          $ref: '#/components/schemas/RobotPose'
          description: After a fall, this is the square fallen onto, which may be off the board.
        board:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: The final tiles.
        level:
          $ref: '#/components/schemas/TileLevel'
          description: The level as it started, for drawing.
        link:
          type:
          - string
          - 'null'
          description: The level and the program as the query of a robozzle.com address. Null beyond 12 x 16 tiles or 15 slots a function.
        program:
          type: array
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: Present when the program came in a `link`, for an editor to show.
        next_level:
          type:
          - integer
          - 'null'
          description: Present when a campaign level is cleared. Null after the last one.
          minimum: 0
        trace:
          type: array
          items:
            $ref: '#/components/schemas/RunStep'
          description: The first 10,000 slots that ran, if `trace` was set.
        trace_truncated:
          type: boolean
          description: 'Present with `trace`: whether more slots ran than it holds.'
    RunRequest:
      type: object
      description: |-
        The level comes in exactly one of `level`, `puzzle`, `level_id` and `link`, and the program in one of
        `program`, `program_text` and `link`.
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          description: A level of the campaign.
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
          description: 'A robozzle.com address, or only its query: `design=…&program=…`.'
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: |-
            For each function, a list of `[command, condition]`. Commands: -1 nothing, 0 forward, 1 right, 2 left,
            3 to 5 paint red, green or blue, 6 to 10 call F1 to F5. Conditions: -1 none, 0 to 2 a colour.
        program_text:
          type:
          - string
          - 'null'
          description: |-
            Two characters a slot: a condition (`_`, `r`, `g`, `b`) and an action (`F`, `L`, `R`, `1` to `5`, or
            `r`, `g`, `b` to paint). `|` ends a function, `__` is an empty slot, and letter case matters.
        trace:
          type:
          - boolean
          - 'null'
          description: Whether to describe every slot that runs.
      additionalProperties: false
    RunResult:
      type: string
      description: How a run ended.
      enum:
      - clear
      - fell
      - timeout
      - end
    RunStep:
      type: object
      description: A slot that ran, and how things stood after it.
      required:
      - row
      - col
      - heading
      - fn
      - slot
      - depth
      - action
      - color
      - star
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        heading:
          $ref: '#/components/schemas/Heading'
        fn:
          type: integer
          description: The function that holds the slot, from 0.
          minimum: 0
        slot:
          type: integer
          description: From 0.
          minimum: 0
        depth:
          type: integer
          description: How many calls were open around the slot.
          minimum: 0
        action:
          $ref: '#/components/schemas/RunAction'
        color:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The colour underfoot: 0 red, 1 green, 2 blue. Null after a fall.'
        star:
          type: boolean
          description: Whether the slot collected a star.
    SeatRequest:
      type: object
      description: '`{"name": …}` is the creator''s seat, `{"bot": …}` a bot''s, and `{}` is open.'
      properties:
        name:
          type:
          - string
          - 'null'
          maxLength: 40
        bot:
          type:
          - integer
          - 'null'
          format: int32
          description: A level. The party's bots are the same at each.
          maximum: 10
          minimum: 1
      additionalProperties: false
    Secret:
      type: object
      description: What a minigame's answers were judged against. The key-pressing games and the duel have none. `KnownSecret` says which fields each `type` has.
      required:
      - type
      properties:
        type:
          type: string
          description: 'Which kind this is. More may be added. So far: `cards`, `lucky_stick`, `number`, `vowels`.'
          x-extensible-enum:
          - cards
          - lucky_stick
          - number
          - vowels
        cards:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        sticks:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        number:
          type: integer
          format: int32
          minimum: 0
        phrase:
          type: string
        vowels:
          type: integer
          format: int32
          minimum: 0
    ServiceCreateReply:
      type: object
      required:
      - error
      - match
      - tokens
      - host_token
      - invite
      properties:
        error:
          type: string
          description: Always empty.
        match:
          $ref: '#/components/schemas/Match'
        tokens:
          description: A list with a token or null for each seat. All are null if the same `key` had made the match before.
        host_token:
          type:
          - string
          - 'null'
          description: Null if the same `key` had made the match before.
        invite:
          type:
          - string
          - 'null'
          description: For others to join with. Null if no seat was left open.
    ServiceCreateRequest:
      type: object
      required:
      - game
      properties:
        game:
          $ref: '#/components/schemas/MatchGame'
        seats:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ServiceSeatRequest'
          maxItems: 40
        open_seats:
          type:
          - integer
          - 'null'
          format: int32
          description: For a race, in place of `seats`.
          maximum: 40
          minimum: 1
        metadata:
          type:
          - object
          - 'null'
          description: Your own notes, of up to 4 KiB in all. No public route shows them, and an erasure leaves them.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        key:
          type:
          - string
          - 'null'
          description: Your own name for this creation. With it, the request may be sent again.
          maxLength: 256
        token:
          type:
          - string
          - 'null'
          description: The host's token, if you want to make it yourself.
        variant:
          $ref: '#/components/schemas/Variant'
        fen:
          type:
          - string
          - 'null'
          description: For checkers. The default is the opening.
        moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'For checkers: moves that have already been played from `fen`. They cannot be taken back.'
          maxItems: 2000
        clock:
          $ref: '#/components/schemas/ClockRequest'
        turn_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The most for one decision. After that, a seat of checkers loses on time, and in the party a bot decides.
          maximum: 2678400000
          minimum: 1000
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            For checkers: the match is aborted if a side's first move takes longer. The default is `turn_ms`, or else ten minutes
            with a `clock`.
          maximum: 2678400000
          minimum: 1000
        takebacks:
          type:
          - boolean
          - 'null'
          description: For checkers. The default is true.
        bot_delay_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The least time that a bot takes over a decision, unless its clock is short. The default is 0.
          maximum: 10000
          minimum: 0
        tags:
          type:
          - object
          - 'null'
          description: 'For checkers: up to 20 tags for the PDN, such as `Event`.'
          additionalProperties:
            type: string
          propertyNames:
            type: string
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: For the party. The default is 10.
          maximum: 100
          minimum: 1
        layout:
          $ref: '#/components/schemas/Layout'
        rules:
          $ref: '#/components/schemas/RulesInput'
        phrases:
          type:
          - array
          - 'null'
          items:
            type: string
          description: For the party, as for `/party/new`.
          maxItems: 100
          minItems: 1
        levels:
          type: array
          items:
            $ref: '#/components/schemas/RaceLevel'
          description: For a race.
          maxItems: 10
          minItems: 1
        duration_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'For a race: it ends this long after its start. With none, the host ends it.'
          maximum: 2678400000
          minimum: 1000
      additionalProperties: false
    ServiceEndRequest:
      type: object
      required:
      - winners
      properties:
        winners:
          type: array
          items:
            type: integer
            minimum: 0
          description: Seats. An empty list is a draw.
      additionalProperties: false
    ServiceEraseReply:
      type: object
      required:
      - error
      - matches
      properties:
        error:
          type: string
          description: Always empty.
        matches:
          type: integer
          format: int32
          description: How many matches had the player, finished ones included.
          minimum: 0
    ServiceEvent:
      type: object
      description: Something that has happened in a match. It is also the body of a webhook.
      required:
      - id
      - type
      - at
      - match_id
      - version
      - seats
      - players
      - result
      - metadata
      properties:
        id:
          type: string
          description: Random, and the same in every delivery.
        type:
          type: string
          description: '`match.started`, `match.turn` or `match.ended`. More may be added.'
        at:
          type: string
        match_id:
          type: string
        version:
          type: integer
          format: int32
          description: The match's. Webhooks can arrive out of order, so compare it.
          minimum: 0
        seats:
          description: A list with each seat's `player`, or null.
        players:
          type: array
          items:
            type: string
          description: The users that it concerns.
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
          - type: 'null'
        metadata:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
    ServiceEventsReply:
      type: object
      required:
      - error
      - events
      - next
      properties:
        error:
          type: string
          description: Always empty.
        events:
          type: array
          items:
            $ref: '#/components/schemas/ServiceEvent'
        next:
          type: string
          description: The `cursor` for the next request.
    ServiceListReply:
      type: object
      required:
      - error
      - matches
      - next
      properties:
        error:
          type: string
          description: Always empty.
        matches:
          type: array
          items:
            $ref: '#/components/schemas/MatchSummary'
          description: The newest first.
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, or null at the end.
    ServiceMatchReply:
      type: object
      required:
      - error
      - summary
      - invite
      properties:
        error:
          type: string
          description: Always empty.
        summary:
          $ref: '#/components/schemas/MatchSummary'
        invite:
          type:
          - string
          - 'null'
          description: Null if the match never had one, or was called off.
    ServiceRenameRequest:
      type: object
      required:
      - name
      properties:
        name:
          type: string
          maxLength: 40
      additionalProperties: false
    ServiceSeatRequest:
      type: object
      description: 'A seat with a `name` or a `player` is a person''s, `{"bot": …}` is a bot''s, and `{}` is open.'
      properties:
        name:
          type:
          - string
          - 'null'
          maxLength: 40
        player:
          type:
          - string
          - 'null'
          description: Your own id for the user. No public route shows it.
          maxLength: 128
        bot:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 10
          minimum: 1
      additionalProperties: false
    ServiceTokenReply:
      type: object
      required:
      - error
      - token
      properties:
        error:
          type: string
          description: Always empty.
        token:
          type: string
    Side:
      type: string
      description: White or Black. The words `white` and `black` are also read.
      enum:
      - w
      - b
    SitePuzzle:
      type: object
      description: |-
        A robozzle.com puzzle as the site sends it. Numbers may be strings, and unknown keys are ignored. A run
        ends after 1,000 steps. The site's other form is read too: `board`, `robotRow`, `robotCol`, `robotDir`,
        `subs` and `allowedCommands`.
      required:
      - Colors
      - Items
      - RobotRow
      - RobotCol
      - RobotDir
      - SubLengths
      properties:
        Colors:
          type: array
          items:
            type: string
          description: Rows of `R`, `G` and `B`.
        Items:
          type: array
          items:
            type: string
          description: Rows of `#` (hole), `.` (tile) and `*` (star).
        RobotRow:
          type: integer
          format: int32
          maximum: 63
          minimum: 0
        RobotCol:
          type: integer
          format: int32
          maximum: 63
          minimum: 0
        RobotDir:
          type: integer
          format: int32
          description: 0 right, 1 down, 2 left, 3 up.
          maximum: 3
          minimum: 0
        SubLengths:
          type: array
          items:
            type: integer
            format: int32
            maximum: 20
            minimum: 0
          description: The slots of each function, F1 first.
        AllowedCommands:
          type:
          - integer
          - 'null'
          format: int32
          description: 'The paints allowed, as bits: 1 red, 2 green, 4 blue. The default is none.'
          maximum: 7
          minimum: 0
        Title:
          type:
          - string
          - 'null'
          description: It comes back in the reply's `level`.
        About:
          type:
          - string
          - 'null'
          description: It comes back in the reply's `level`.
    SlotEdit:
      type: object
      description: A change to one slot.
      required:
      - fn
      - slot
      - instruction
      - text
      properties:
        fn:
          type: integer
          description: The function, from 0.
          minimum: 0
        slot:
          type: integer
          description: From 0.
          minimum: 0
        instruction:
          type: array
          items:
            type: integer
            format: int32
          description: As in `program`. `[-1, -1]` empties the slot.
        text:
          type: string
          description: As in `program_text`.
    SolveReply:
      type: object
      description: The fields that describe a solution are null unless `result` is `solved`.
      required:
      - play
      - play2d
      - error
      - result
      - program
      - program_text
      - length
      - steps
      - shortest
      - link
      properties:
        reason:
          $ref: '#/components/schemas/UnsolvableReason'
          description: Present with `unsolvable`.
        square:
          type: array
          items:
            type: integer
            format: int32
          description: 'With `unreachable_star`: its row and column.'
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        result:
          $ref: '#/components/schemas/SolveResult'
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
        program_text:
          type:
          - string
          - 'null'
        length:
          type:
          - integer
          - 'null'
          description: The slots filled, the player's included.
          minimum: 0
        steps:
          type:
          - integer
          - 'null'
          format: int32
          description: The steps that it takes.
          minimum: 0
        shortest:
          type: boolean
          description: True only when it is proved that no shorter program, or no shorter completion of the one sent, exists.
        link:
          type:
          - string
          - 'null'
          description: As from `/robozzle/run`, with the solution, or else with the program that was sent.
    SolveRequest:
      type: object
      description: The level is given as for `/robozzle/run`. A program, in any form, asks for its completion.
      properties:
        level:
          $ref: '#/components/schemas/LevelInput'
        puzzle:
          $ref: '#/components/schemas/SitePuzzle'
        level_id:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 0
        link:
          type:
          - string
          - 'null'
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
          description: The player's instructions. They stay at the start of their functions, without the empty slots.
        program_text:
          type:
          - string
          - 'null'
          description: The same as text.
        time_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How long to search. The default is 1,000.
          maximum: 3600000
          minimum: 1
      additionalProperties: false
    SolveResult:
      type: string
      description: '`unsolvable` is claimed only when it is proved, and `unknown` means that time ran out.'
      enum:
      - solved
      - unsolvable
      - unknown
    SquareNotation:
      type: string
      description: How a variant writes its squares. Both ways are read in every variant.
      enum:
      - numbers
      - names
    Standing:
      type: object
      description: One line of the final ranking.
      required:
      - player
      - place
      - stars
      - coins
      properties:
        player:
          type: integer
          description: The player's seat.
          minimum: 0
        place:
          type: integer
          description: From 1. Equal players share a place.
          minimum: 0
        stars:
          type: integer
          format: int32
          description: Stars held, which count first.
          minimum: 0
        coins:
          type: integer
          format: int32
          description: Coins held, which break a tie.
          minimum: 0
    StarBoughtEvent:
      type: object
      description: The player paid `price` for one star on `cell`, and the star moved to the cell `star`.
      required:
      - player
      - price
      - cell
      - star
      - type
      properties:
        player:
          type: integer
          minimum: 0
        price:
          type: integer
          format: int32
          minimum: 0
        cell:
          type: integer
          minimum: 0
        star:
          type: integer
          minimum: 0
        type:
          type: string
          enum:
          - star_bought
    StarsPassedEvent:
      type: object
      description: A star passed from one player to another. It is 0 if there was none to take.
      required:
      - giver
      - receiver
      - stars
      - type
      properties:
        giver:
          type: integer
          minimum: 0
        receiver:
          type: integer
          minimum: 0
        stars:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - stars_passed
    StarsWonEvent:
      type: object
      description: A card gave the player stars.
      required:
      - player
      - stars
      - type
      properties:
        player:
          type: integer
          minimum: 0
        stars:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - stars_won
    Submission:
      type: object
      description: One pupil's program, in exactly one of `program`, `program_text` and `link`.
      properties:
        name:
          type:
          - string
          - 'null'
          description: It comes back with the result.
        program:
          type:
          - array
          - 'null'
          items:
            description: 'One function: an array of `[command, condition]`, each two integers.'
        program_text:
          type:
          - string
          - 'null'
        link:
          type:
          - string
          - 'null'
          description: If it has a design, that must be the level being marked.
      additionalProperties: false
    Success:
      type: object
      description: The `error` of a reply that is always a success.
      required:
      - error
      properties:
        error:
          type: string
          description: Always empty.
    SummarySeat:
      type: object
      required:
      - name
      - bot
      - player
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null while the seat is open.
        bot:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        player:
          type:
          - string
          - 'null'
          description: The app's own id for the user.
    SwappedEvent:
      type: object
      description: 'The two changed places: the player is now on `player_to`, and the rival on `rival_to`.'
      required:
      - player
      - rival
      - player_to
      - rival_to
      - type
      properties:
        player:
          type: integer
          minimum: 0
        rival:
          type: integer
          minimum: 0
        player_to:
          type: integer
          minimum: 0
        rival_to:
          type: integer
          minimum: 0
        type:
          type: string
          enum:
          - swapped
    TeleportedEvent:
      type: object
      description: A card sent the player to another cell.
      required:
      - player
      - from
      - to
      - type
      properties:
        player:
          type: integer
          minimum: 0
        from:
          type: integer
          minimum: 0
        to:
          type: integer
          minimum: 0
        type:
          type: string
          enum:
          - teleported
    TileLevel:
      type: object
      description: A level in tile form, which can be sent back as `level` and gives the same results.
      required:
      - board
      - point
      - fn
      - paint
      - timeout
      properties:
        board:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: 'Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.'
        point:
          type: array
          items:
            type: integer
            format: int32
          description: 'The robot''s row, column and heading: 0 up, 1 right, 2 down, 3 left.'
        fn:
          type: array
          items:
            type: integer
            minimum: 0
          description: The slots of each of the five functions.
        paint:
          type: array
          items:
            type: integer
            format: int32
          description: The colours that a program may paint.
        timeout:
          type: integer
          format: int32
          description: How many slots a run may reach. With `max_steps` it is ignored, and shows the highest value.
          minimum: 0
        max_steps:
          type: integer
          format: int32
          description: Present if a run is limited by its moves, turns and paints, as a robozzle.com puzzle's is.
          minimum: 0
        title:
          type: string
        about:
          type: string
    TrainBestReply:
      type: object
      required:
      - play
      - play2d
      - error
      - mov
      - safe
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Empty, unless there was nothing to do or to read.
        code:
          $ref: '#/components/schemas/Code'
          description: Present when `error` is not empty.
        mov:
          type: string
          description: The route to send to `/train`. Empty if `code` says why there is none.
        safe:
          type: boolean
          description: True only if following the autopilot from here can never end in a crash.
    TrainBestRequest:
      type: object
      required:
      - board
      properties:
        board:
          type: array
          items:
            type: string
          description: As for `/train`.
        train:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
              maximum: 99
              minimum: 0
            maxItems: 2
            minItems: 2
          description: The train's cells, engine first. It may be left out where the picture allows only one order.
        wrap:
          type:
          - boolean
          - 'null'
          description: As for `/train`.
      additionalProperties: false
    TrainNewReply:
      type: object
      required:
      - play
      - play2d
      - error
      - board
      - train
      - status
      - seed
      - start_seed
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        board:
          type: array
          items:
            type: string
        train:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: The engine's cell.
        status:
          $ref: '#/components/schemas/TrainStatus'
        seed:
          type: integer
          format: int64
          description: The seed to send with the first step.
          minimum: 0
        start_seed:
          type: integer
          format: int64
          description: The seed that starts this same game again.
          minimum: 0
    TrainNewRequest:
      type: object
      properties:
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 10.
          maximum: 100
          minimum: 1
        cols:
          type:
          - integer
          - 'null'
          format: int32
          description: The default is 10.
          maximum: 100
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Places the engine and every fruit. The server picks one if it is left out.
          maximum: 9007199254740991
          minimum: 0
        walls:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
              maximum: 99
              minimum: 0
            maxItems: 2
            minItems: 2
          description: The cells that are walls. They must not cut the board in two.
        wrap:
          type:
          - boolean
          - 'null'
          description: As for `/train`. Send it with each later request too.
      additionalProperties: false
    TrainReply:
      type: object
      required:
      - play
      - play2d
      - error
      - result
      - board
      - train
      - moved
      - eaten
      - status
      - seed
      properties:
        play:
          type: string
          description: From and to as indexes, such as `44-26`. Empty when nothing moved.
        play2d:
          type: string
          description: From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
        error:
          type: string
          description: Always empty.
        result:
          $ref: '#/components/schemas/TrainResult'
          description: That of the last step taken.
        board:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The next board. Null if it depends on an order of wagons that is not known.
        train:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
          description: The train's cells, engine first. Null if their order is not known.
        moved:
          type: integer
          description: Steps taken, not counting a crash.
          minimum: 0
        eaten:
          type: integer
          description: Fruit eaten.
          minimum: 0
        status:
          $ref: '#/components/schemas/TrainStatus'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The seed to send next. Null if none was sent.
          minimum: 0
        trace:
          type: array
          items:
            $ref: '#/components/schemas/TrainStep'
          description: Every step, if `trace` was set.
        warning:
          $ref: '#/components/schemas/Warning'
    TrainRequest:
      type: object
      required:
      - board
      - mov
      properties:
        board:
          type: array
          items:
            type: string
          description: |-
            The rows: `@` is the engine, `o` a wagon, `*` a fruit, `#` a wall, and `·` or `.` empty. Also read:
            one string with line breaks.
        mov:
          type: string
          description: |-
            `U`, `D`, `L` or `R`, a word such as `up`, or a route such as `UURD`. Also read under the key
            `direction`.
        train:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
              maximum: 99
              minimum: 0
            maxItems: 2
            minItems: 2
          description: The train's cells, engine first. It may be left out where the picture allows only one order.
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: With a seed, each fruit eaten is replaced on a random empty cell.
          maximum: 9007199254740991
          minimum: 0
        wrap:
          type:
          - boolean
          - 'null'
          description: Whether a train that leaves by one edge enters at the opposite one.
        trace:
          type:
          - boolean
          - 'null'
          description: Whether to describe every step.
      additionalProperties: false
    TrainResult:
      type: string
      description: What a step did.
      enum:
      - crash
      - eat
      - none
    TrainStatus:
      type: string
      enum:
      - playing
      - crashed
      - won
      x-enum-varnames:
      - TRAIN_PLAYING
      - CRASHED
      - TRAIN_WON
    TrainStep:
      type: object
      required:
      - to
      - result
      - fruit
      properties:
        to:
          type: array
          items:
            type: integer
            format: int32
          description: The cell that the engine made for. After a crash it may be off the board.
        result:
          $ref: '#/components/schemas/TrainResult'
        fruit:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
          description: Where a new fruit appeared.
    UnsolvableReason:
      type: string
      description: Why there is no solution.
      enum:
      - unreachable_star
      - no_program
    Variant:
      type: string
      description: 'A kind of draughts; the default is `english`. Other common names, and `GameType` numbers, are also read. More may be added. So far: `english`, `casual`, `international`, `brazilian`, `russian`, `pool`, `spanish`, `italian`, `czech`, `thai`, `turkish`, `frisian`, `frysk`, `antidraughts`, `breakthrough`, `portuguese`.'
      x-extensible-enum:
      - english
      - casual
      - international
      - brazilian
      - russian
      - pool
      - spanish
      - italian
      - czech
      - thai
      - turkish
      - frisian
      - frysk
      - antidraughts
      - breakthrough
      - portuguese
    VariantDescription:
      type: object
      required:
      - id
      - name
      - game_type
      - size
      - fen
      - notation
      - rules
      - exact_pieces
      - squares
      properties:
        id:
          $ref: '#/components/schemas/Variant'
        name:
          type: string
          description: What a player calls it.
        game_type:
          type: integer
          format: int32
          description: Its number in PDN.
          minimum: 0
        size:
          type: integer
          description: Cells along one side of the board.
          minimum: 0
        fen:
          type: string
          description: The start of a game.
        notation:
          $ref: '#/components/schemas/SquareNotation'
        rules:
          type: string
          description: Its rules in a few sentences, for a player.
        exact_pieces:
          type: integer
          format: int32
          description: With up to this many pieces on the board, endgame tables give every result. It is 0 if there are no tables.
          minimum: 0
        squares:
          type: array
          items:
            $ref: '#/components/schemas/VariantSquare'
    VariantSquare:
      type: object
      description: A square that is played on, with White at the bottom.
      required:
      - number
      - name
      - row
      - col
      properties:
        number:
          type: integer
          format: int32
          minimum: 0
        name:
          type: string
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
    VariantsReply:
      type: object
      required:
      - error
      - variants
      properties:
        error:
          type: string
          description: Always empty.
        variants:
          type: array
          items:
            $ref: '#/components/schemas/VariantDescription'
    VowelsSecret:
      type: object
      description: The phrase, and its true count of vowels.
      required:
      - phrase
      - vowels
      - type
      properties:
        phrase:
          type: string
        vowels:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - vowels
    Warning:
      type: object
      description: Something odd about a request that was answered all the same.
      required:
      - code
      - message
      properties:
        code:
          $ref: '#/components/schemas/Code'
        message:
          type: string
          description: The same in words.
  securitySchemes:
    serviceKey:
      type: http
      scheme: bearer
    token:
      type: http
      scheme: bearer
