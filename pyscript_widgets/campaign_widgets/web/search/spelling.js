// Words as people type them: without case, accents or apostrophes.

const SILENT = /['`´‘’‛ʻʼʹ′＇\u00ad]/gu;
const ACCENTS = /[\u0300-\u036f]/gu;
const LETTERS = { æ: "ae", œ: "oe", ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
// Chinese and Japanese put no space between words, so each sign counts as one.
const SIGNS = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/gu;

export function words(text) {
  const bare = text
    .replace(SILENT, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/[æœßøłđðþı]/g, (letter) => LETTERS[letter])
    .replace(SIGNS, " $& ");
  return bare.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}
