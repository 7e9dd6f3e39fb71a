// Stand-ins for the two annotations of Moshi that generated models carry.

package com.squareup.moshi

annotation class Json(val name: String)

annotation class JsonClass(val generateAdapter: Boolean)
