// What the TypeScript programs share.

declare const process: { argv: string[] };

export const service = process.argv[2];

export function expect<T>(found: T, wanted: T): void {
  if (found !== wanted) throw new Error(`expected ${wanted}, found ${found}`);
}
