// The driver for the Dart generator. check.py writes the library, with `decoders` and the generated models.
// @dart=2.18

part of openapi.api;

// Stand-ins for what the models and their helpers name in other packages. Decoding calls none of them.
const dynamic _deepEquality = null;
const dynamic _delimiters = null;
typedef Response = dynamic;

bool _isEpochMarker(String? pattern) => false;

Future<void> main() async {
  final lines = stdin.transform(utf8.decoder).transform(const LineSplitter());
  await for (final line in lines) {
    final schema = line.substring(0, line.indexOf(' '));
    final reply = jsonDecode(line.substring(schema.length));
    print(jsonEncode(decoders[schema]!(reply)));
  }
}
