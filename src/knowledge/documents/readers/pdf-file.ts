import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import wasm from '@embedpdf/pdfium/pdfium.wasm' with { type: 'file' };
import { Problem } from '../../../protocol/problem.ts';
import { bundledFile } from '../bundled-file.ts';
import type { Glyph } from './pdf-layout.ts';

const pdfium: WrappedPdfiumModule = await init({ wasmBinary: await bundledFile(wasm) });
pdfium.PDFiumExt_Init();
const { malloc, free } = pdfium.pdfium.wasmExports;
/** For calls that are made once a character, where the wrapper would take longer than the call. */
const bare = pdfium.pdfium.wasmExports as unknown as WrappedPdfiumModule;
/** Memory moves when it grows, so a view of it is never kept. */
const heap = (): Uint8Array => (pdfium.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
const box = malloc(16);
const boxValues = (): Float32Array => new Float32Array(heap().buffer, box, 4);

const passwordErrors = [4, 5];
const textObject = 1;
const pathObject = 2;
const linkAnnotation = 2;
const withAnnotations = 1;
const longestSide = 1600;

export interface PageText {
  glyphs: Glyph[];
  /** How many of them belong to a font that does not say which characters it draws. */
  unmapped: number;
  /** The share of the page that its largest image or drawing covers. */
  covered: number;
}

/** A PDF opened in PDFium, which knows the Chinese character maps and the image formats of scanners. */
export class PdfFile {
  readonly pageCount: number;
  private readonly memory: number;
  private readonly handle: number;

  constructor(bytes: Uint8Array, name: string) {
    this.memory = malloc(bytes.length);
    heap().set(bytes, this.memory);
    this.handle = pdfium.FPDF_LoadMemDocument(this.memory, bytes.length, '');
    if (!this.handle) {
      free(this.memory);
      throw new Problem(passwordErrors.includes(pdfium.FPDF_GetLastError()) ? 'document-encrypted' : 'document-damaged', { name });
    }
    this.pageCount = pdfium.FPDF_GetPageCount(this.handle);
  }

  textOf(number: number): PageText {
    // Flattening turns what was typed into a form into the page's own text, in memory. It shows once the page is loaded again.
    const plain = this.withPage(number, (page) => (hasFilling(page) ? void pdfium.FPDFPage_Flatten(page, 0) : textOn(page)));
    return plain ?? this.withPage(number, textOn);
  }

  pictureOf(number: number): Promise<Uint8Array> {
    const bitmap = this.withPage(number, (page) => {
      const size = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
      const [width = 1, height = 1] = size.map((side) => Math.ceil((side * longestSide) / Math.max(...size)));
      const canvas = pdfium.FPDFBitmap_Create(width, height, 0);
      pdfium.FPDFBitmap_FillRect(canvas, 0, 0, width, height, 0xffffffff);
      pdfium.FPDF_RenderPageBitmap(canvas, page, 0, 0, width, height, 0, withAnnotations);
      const start = pdfium.FPDFBitmap_GetBuffer(canvas);
      const file = Buffer.concat([bmpHeader(width, height), heap().subarray(start, start + width * height * 4)]);
      pdfium.FPDFBitmap_Destroy(canvas);
      return file;
    });
    return new Bun.Image(bitmap).jpeg({ quality: 85 }).bytes();
  }

  [Symbol.dispose](): void {
    pdfium.FPDF_CloseDocument(this.handle);
    free(this.memory);
  }

  private withPage<Result>(number: number, use: (page: number) => Result): Result {
    const page = pdfium.FPDF_LoadPage(this.handle, number - 1);
    if (!page) throw new Error(`Page ${number} is damaged.`);
    const result = use(page);
    pdfium.FPDF_ClosePage(page);
    return result;
  }
}

/** Whether it has a form field, or any other annotation but a link. */
function hasFilling(page: number): boolean {
  for (let index = pdfium.FPDFPage_GetAnnotCount(page) - 1; index >= 0; index--) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    const type = pdfium.FPDFAnnot_GetSubtype(annotation);
    pdfium.FPDFPage_CloseAnnot(annotation);
    if (type !== linkAnnotation) return true;
  }
  return false;
}

function textOn(page: number): PageText {
  const text = pdfium.FPDFText_LoadPage(page);
  let unmapped = 0;
  const glyphs = Array.from({ length: Math.max(pdfium.FPDFText_CountChars(text), 0) }, (_, index): Glyph => {
    if (bare.FPDFText_HasUnicodeMapError(text, index) === 1) unmapped++;
    bare.FPDFText_GetLooseCharBox(text, index, box);
    const [left = 0, top = 0, right = 0, bottom = 0] = boxValues();
    return { text: String.fromCodePoint(Math.min(bare.FPDFText_GetUnicode(text, index), 0x10ffff)), left, top, right, bottom };
  });
  pdfium.FPDFText_ClosePage(text);
  return { glyphs, unmapped, covered: coveredShareOf(page) };
}

function coveredShareOf(page: number): number {
  let largest = 0;
  for (let index = pdfium.FPDFPage_CountObjects(page) - 1; index >= 0; index--) {
    const object = pdfium.FPDFPage_GetObject(page, index);
    if (pdfium.FPDFPageObj_GetType(object) === textObject || !pdfium.FPDFPageObj_GetBounds(object, box, box + 4, box + 8, box + 12))
      continue;
    const [left = 0, bottom = 0, right = 0, top = 0] = boxValues();
    // A plain shape counts for little: as large as a page, it is a background.
    largest = Math.max(largest, pdfium.FPDFPageObj_GetType(object) === pathObject ? 1 : (right - left) * (top - bottom));
  }
  return largest / (pdfium.FPDF_GetPageWidthF(page) * pdfium.FPDF_GetPageHeightF(page));
}

/** `Bun.Image` takes files, not bare pixels, and PDFium's pixels are a top-down BMP's. */
function bmpHeader(width: number, height: number): Buffer {
  const header = Buffer.alloc(54, 0);
  header.write('BM');
  const fields = { 2: 54 + width * height * 4, 10: 54, 14: 40, 18: width, 22: -height, 26: 1 + (32 << 16) };
  for (const [offset, value] of Object.entries(fields)) header.writeInt32LE(value, Number(offset));
  return header;
}
