// Phrases for the party's minigame of vowels. None has a `y`, which may or may not be a vowel.

import { language } from "./index.js";

/** @type {Record<string, string[]>} The server's own are in English. */
const PHRASES = {
  es: [
    "Un tren tranquilo reparte el correo",
    "Siete gansos discuten por una cucharilla",
    "El robot pintó de azul la escalera",
    "Un murciélago estudia arquitectura",
    "Tres duendes vigilan el puente",
    "Dos damas bailan en una esquina",
    "Trae un paraguas a la merienda",
    "La mermelada no pega las cometas",
    "Un oboe aburrido suena en el iglú",
    "El pan fresco vale más que el oro",
    "La farera ha vuelto a perder los dados",
    "Nueve nutrias cuentan cebollas",
    "Los relojes corren al atardecer",
    "Una idea preciosa se escapó a mediodía",
    "Alguien envió un piano a la luna",
    "Cada vagón lleva una piña curiosa",
  ],
};

/** The `phrases` for a new party in the player's language. @returns {string[] | undefined} */
export function phrases() {
  return PHRASES[language()];
}
