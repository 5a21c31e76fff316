// What a relay carries. Everyone invited can encrypt and decrypt, and only the GM can sign.
//   packet      = 12 random bytes, then AES-GCM of the body, bound to the topic
//   player body = JSON
//   GM body     = public key (65 bytes), ECDSA signature (64 bytes), deflated JSON

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNATURE = { name: "ECDSA", hash: "SHA-256" };

/** The most bytes in a packet from each side. */
export const LIMITS = { gm: 256_000, players: 2_000 };

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const random = (length) => crypto.getRandomValues(new Uint8Array(length));
const bytesOf = async (source) => new Uint8Array(await new Response(source).arrayBuffer());
const through = (stream, bytes) => bytesOf(new Response(bytes).body.pipeThrough(stream));
const hash = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
const fingerprint = async (publicKey) => hex((await hash(publicKey)).subarray(0, 16));

function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(new Uint8Array(part), at);
    at += part.byteLength;
  }
  return whole;
}

export const randomName = () => hex(random(8));

/** `key` goes in the link: a secret, then the fingerprint of the GM's public key, in hex. */
export async function newKeys() {
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  return {
    key: hex(random(16)) + (await fingerprint(publicKey)),
    publicKey: [...publicKey],
    privateKey: await crypto.subtle.exportKey("jwk", pair.privateKey),
  };
}

/** Seals and opens one invitation's messages. A player has only the `key`. */
export async function envelopes({ key, publicKey, privateKey }) {
  const { subtle } = crypto;
  const secret = await subtle.importKey("raw", utf8(key), "HKDF", false, ["deriveBits"]);
  const derive = (use, bits) =>
    subtle.deriveBits(
      { name: "HKDF", hash: "SHA-256", salt: utf8(""), info: utf8(use) },
      secret,
      bits,
    );
  const room = hex(new Uint8Array(await derive("topic", 128)));
  const cipher = await subtle.importKey("raw", await derive("cipher", 256), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  const signer = privateKey && (await subtle.importKey("jwk", privateKey, CURVE, false, ["sign"]));
  const topic = (side) => `cc1/${room}/${side}`;
  const gcm = (side, iv) => ({ name: "AES-GCM", iv, additionalData: utf8(topic(side)) });

  async function signed(json) {
    const packed = await through(new CompressionStream("deflate"), json);
    return joined(new Uint8Array(publicKey), await subtle.sign(SIGNATURE, signer, packed), packed);
  }

  async function verified(body) {
    const [author, signature, packed] = [body.slice(0, 65), body.slice(65, 129), body.slice(129)];
    if ((await fingerprint(author)) !== key.slice(32)) throw new Error("not the GM's key");
    const verifier = await subtle.importKey("raw", author, CURVE, false, ["verify"]);
    if (!(await subtle.verify(SIGNATURE, verifier, signature, packed))) throw new Error("forged");
    return through(new DecompressionStream("deflate"), packed);
  }

  return {
    topic,
    async seal(side, message) {
      const [json, iv] = [utf8(JSON.stringify(message)), random(12)];
      const body = side === "gm" ? await signed(json) : json;
      return joined(iv, await subtle.encrypt(gcm(side, iv), cipher, body));
    },
    /** Null if the packet is oversized, garbled or forged. */
    async open(side, packet) {
      if (packet.length > LIMITS[side]) return null;
      try {
        const body = await subtle.decrypt(
          gcm(side, packet.subarray(0, 12)),
          cipher,
          packet.subarray(12),
        );
        return JSON.parse(new TextDecoder().decode(side === "gm" ? await verified(body) : body));
      } catch {
        return null;
      }
    },
  };
}
