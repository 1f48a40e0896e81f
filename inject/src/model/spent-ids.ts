// The ids that a document has used up. It may answer yes for one that was never used, and never no for one that was.

// So many are kept exactly. Later ones set bits in a Bloom filter, so that a page may run for days.
const EXACT = 10_000;
const BITS = 2 ** 23;
const SEEDS = [0x811c9dc5, 0x1b873593, 0x2c9277b5, 0x6b43a9b5];

function bitsOf(id: string): number[] {
  return SEEDS.map((seed) => {
    let hash = seed;
    for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
    return ((hash ^ (hash >>> 15)) >>> 0) % BITS;
  });
}

export class SpentIds {
  private readonly exact = new Set<string>();
  private filter: Uint8Array | undefined;

  add(id: string): void {
    if (this.exact.size < EXACT) {
      this.exact.add(id);
      return;
    }
    this.filter ??= new Uint8Array(BITS / 8);
    for (const bit of bitsOf(id)) this.filter[bit >> 3] = (this.filter[bit >> 3] ?? 0) | (1 << (bit & 7));
  }

  has(id: string): boolean {
    const { filter } = this;
    if (this.exact.has(id)) return true;
    return !!filter && bitsOf(id).every((bit) => (filter[bit >> 3] ?? 0) & (1 << (bit & 7)));
  }
}
