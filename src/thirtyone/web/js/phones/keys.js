/**
 * Lets a guest tell the host from anyone else who has the link. The link's key is the hash of a public key, and the host
 * signs the certificate with which WebRTC encrypts its end of each connection.
 */
/** @import { Proof } from "./types.js" */

const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

/** @param {string} text */
const bytesOf = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const sha256 = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(text)));

/** @param {{ x?: string, y?: string }} point */
const keyOf = async ({ x, y }) => hex((await sha256(`${x} ${y}`)).slice(0, 16));

export async function newKey() {
  const { privateKey } = await crypto.subtle.generateKey(ECDSA, true, ["sign"]);
  const pair = await crypto.subtle.exportKey("jwk", privateKey);
  return { key: await keyOf(pair), pair };
}

/** Takes every fingerprint, so that an impostor cannot put its own beside the host's. @param {string} sdp */
const certificateOf = (sdp) => bytesOf([...new Set(sdp.toLowerCase().match(/fingerprint.*/g))].join());

/** @param {JsonWebKey} pair @param {string} ownSdp @returns {Promise<Proof>} */
export async function prove(pair, ownSdp) {
  const key = await crypto.subtle.importKey("jwk", pair, ECDSA, false, ["sign"]);
  const signature = await crypto.subtle.sign(ECDSA, key, certificateOf(ownSdp));
  return { x: pair.x ?? "", y: pair.y ?? "", signature: [...new Uint8Array(signature)] };
}

/** @param {string} linkKey @param {Proof} proof It may be anything. @param {string} theirSdp */
export async function isHost(linkKey, proof, theirSdp) {
  try {
    const { x, y, signature } = proof;
    const key = await crypto.subtle.importKey("jwk", { kty: "EC", crv: "P-256", x, y }, ECDSA, false, ["verify"]);
    const signed = await crypto.subtle.verify(ECDSA, key, Uint8Array.from(signature), certificateOf(theirSdp));
    return signed && (await keyOf(proof)) === linkKey;
  } catch {
    return false;
  }
}
