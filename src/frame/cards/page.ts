// Runs in the headless browser, to make a card's pictures.
import type { CardPage } from '../../protocol/cards.ts';
import { drawCard } from './draw.ts';

const xhtml = 'http://www.w3.org/1999/xhtml';
const svg = 'http://www.w3.org/2000/svg';

/** Well-formed markup is kept as it is, and other HTML is made so. Nothing in a parsed document runs or loads. */
function asXml(html: string): string {
  const wrapped = `<div xmlns="${xhtml}" style="width:100%;height:100%">${html}</div>`;
  const parser = new DOMParser();
  const asWritten = parser.parseFromString(wrapped, 'application/xml');
  // HTML lets an <svg> go without its namespace, and XML then draws only the text in it.
  if (!asWritten.querySelector('parsererror') && !asWritten.getElementsByTagNameNS(xhtml, 'svg').length) return wrapped;
  return new XMLSerializer().serializeToString(parser.parseFromString(wrapped, 'text/html').body.firstChild as Node);
}

function asSvg(markup: string, width: number, height: number): string {
  if (markup.startsWith('<svg')) return /^<svg[^>]*\sxmlns=/.test(markup) ? markup : markup.replace('<svg', `<svg xmlns="${svg}"`);
  return `<svg xmlns="${svg}" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${asXml(markup)}</foreignObject></svg>`;
}

const page: CardPage = {
  async showCard(face) {
    drawCard(document.body, face);
    await Promise.allSettled(Array.from(document.images, (image) => image.decode()));
  },
  // As an image, an SVG runs no script and reaches no network.
  async renderHtml(html, width, height, scale) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(asSvg(html.trim(), width, height))}` });
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale });
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  },
};
Object.assign(window, page);
