// The driver for the Go generator. check.py writes blank, which makes a value of the type with a given name.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"strings"
)

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	output := json.NewEncoder(os.Stdout)
	for _, line := range strings.Split(strings.TrimSpace(string(input)), "\n") {
		schema, text, _ := strings.Cut(line, " ")
		value := blank(schema)
		if err := json.Unmarshal([]byte(text), value); err != nil {
			log.Fatal(schema, ": ", err)
		}
		if err := output.Encode(value); err != nil {
			log.Fatal(schema, ": ", err)
		}
	}
}
