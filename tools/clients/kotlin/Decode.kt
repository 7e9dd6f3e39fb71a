// The driver for the Kotlin generator. It fills the generated models as Moshi's reflective adapter would: a field
// with no default must be present, only a nullable one may be null, and an enum takes only its own values.

import com.fasterxml.jackson.databind.ObjectMapper
import com.squareup.moshi.Json
import kotlin.reflect.KClass
import kotlin.reflect.KType
import kotlin.reflect.full.createType
import kotlin.reflect.full.findAnnotation
import kotlin.reflect.full.primaryConstructor

/** Decodes [value] as a [type], and returns what the result holds as plain data. */
fun decode(value: Any?, type: KType): Any? {
    if (value == null) {
        require(type.isMarkedNullable) { "null is not a $type" }
        return null
    }
    val kind = type.classifier as KClass<*>
    return when {
        kind == List::class -> (value as List<*>).map { decode(it, type.arguments[0].type!!) }
        kind == Map::class -> (value as Map<*, *>).mapValues { decode(it.value, type.arguments[1].type!!) }
        kind == Long::class -> (value as Number).toLong()
        kind.java.isEnum -> kind.java.enumConstants.map { "$it" }.single { it == value }
        kind.isData -> decodeFields(value as Map<*, *>, kind)
        else -> value.also { require(kind.isInstance(it)) { "$it is not a $type" } }
    }
}

fun decodeFields(fields: Map<*, *>, kind: KClass<*>): Map<String, Any?> {
    val decoded = mutableMapOf<String, Any?>()
    for (parameter in kind.primaryConstructor!!.parameters) {
        val name = parameter.findAnnotation<Json>()!!.name
        if (name in fields || !parameter.isOptional) {
            decoded[name] = decode(fields[name], parameter.type)
        }
    }
    return decoded
}

fun main() {
    val json = ObjectMapper()
    val output = System.out.bufferedWriter()
    for (line in generateSequence(::readLine)) {
        val (schema, text) = line.split(" ", limit = 2)
        val model = Class.forName("org.openapitools.client.models.$schema").kotlin
        output.appendLine(json.writeValueAsString(decode(json.readValue(text, Any::class.java), model.createType())))
    }
    output.flush()
}
