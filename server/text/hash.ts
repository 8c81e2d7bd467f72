/** 64-bit FNV-1a in hex, for names and cache keys. Loading node:crypto would add a fifth to a hook's start. */
export function shortHash(text: string): string {
  // In two halves, since a BigInt is allocated anew at each step. The prime is 2^40 + 0x1b3.
  let high = 0xcbf29ce4;
  let low = 0x84222325;
  const bytes = Buffer.from(text);
  for (let index = 0; index < bytes.length; index++) {
    const mixed = (low ^ (bytes[index] ?? 0)) >>> 0;
    const product = mixed * 0x1b3;
    high = (high * 0x1b3 + (mixed << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return high.toString(16).padStart(8, '0') + low.toString(16).padStart(8, '0');
}

/** Random hex digits. Ids need to be unique, not secret. */
export function randomId(length: number): string {
  return Array.from({ length }, () => Math.floor(Math.random() * 16).toString(16)).join('');
}
