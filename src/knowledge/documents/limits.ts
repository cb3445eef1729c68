export const largestDocumentMegabytes = 100;
/** What the parts of an Office file may unpack to. */
export const largestUnpackedMegabytes = 500;
export const mostPicturesAtOnce = 8;

export interface Allowance {
  seconds: number;
  megabytes: number;
}

/** For one document, read or written. */
export const allowance: Allowance = { seconds: 120, megabytes: 2048 };

/** What the document process prints last, if it ends itself for passing its allowance. Windows tells of no signals. */
export const outOfMemory = 'out of memory';
