// The other half of publishing/sealed/cipher.py.

const utf8 = (text) => new TextEncoder().encode(text);

/** The key in a link or in pasted text, as `{ lock, cipher }`. No script can read it back out. */
export async function readKey(text) {
  const [, hex] = /gm_([0-9a-f]{64})[0-9a-f]{8}/.exec(text) ?? [];
  if (!hex) return;
  const bytes = Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
  const { subtle } = crypto;
  const key = await subtle.importKey("raw", bytes, "HKDF", false, ["deriveKey", "deriveBits"]);
  const hkdf = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(32) };
  const use = (name) => ({ ...hkdf, info: utf8(`campaign-companion ${name}`) });
  const aes = { name: "AES-GCM", length: 256 };
  const lock = new Uint8Array(await subtle.deriveBits(use("lock"), key, 256));
  return {
    lock: Array.from(lock, (byte) => byte.toString(16).padStart(2, "0")).join(""),
    cipher: await subtle.deriveKey(use("files"), key, aes, false, ["decrypt"]),
  };
}

/** Rejects bytes that were altered, or that were sealed under another name. */
export async function unseal(cipher, name, bytes) {
  const how = { name: "AES-GCM", iv: bytes.slice(1, 13), additionalData: utf8(name) };
  const packed = await crypto.subtle.decrypt(how, cipher, bytes.slice(13));
  return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
}
