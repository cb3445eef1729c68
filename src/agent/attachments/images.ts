import type { ModelImage } from '../../models/model.ts';
import type { Attachment } from '../../protocol/attachments.ts';
import { hasCode } from '../../protocol/error-code.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Attachments, Contents } from '../../store/attachments.ts';

// Providers scale anything larger down themselves, or refuse it.
const longestSide = 2000;
const mostPixels = 1_200_000;
const largestPng = 1_500_000;

/** Readies an image for a model: upright, scaled down, without its metadata, and as PNG or JPEG, which every endpoint takes. */
export async function imageContents(name: string, original: Uint8Array): Promise<Contents> {
  try {
    const { width, height, format } = await new Bun.Image(original).metadata();
    const scale = Math.min(1, longestSide / Math.max(width, height), Math.sqrt(mostPixels / (width * height)));
    const side = Math.round(Math.max(width, height) * scale);
    const scaled = new Bun.Image(original).resize(side, side, { fit: 'inside', withoutEnlargement: true });
    // PNG keeps small print and transparency, but is too large for a photo.
    const png = format === 'jpeg' ? undefined : await scaled.png().bytes();
    const reading = png && png.length <= largestPng ? png : await scaled.jpeg({ quality: 85 }).bytes();
    const image = { mediaType: reading === png ? 'image/png' : 'image/jpeg', width: scaled.width, height: scaled.height };
    return { name, original, reading, image };
  } catch (error) {
    throw new Problem(hasCode(error, 'ERR_IMAGE_TOO_MANY_PIXELS') ? 'image-too-large' : 'image-unreadable', { name });
  }
}

export function modelImage({ id, image }: Attachment, attachments: Attachments): ModelImage {
  return { mediaType: image?.mediaType ?? '', data: attachments.read(id, 'reading') };
}
