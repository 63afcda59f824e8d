/** The element's picture, with `at(x, y)` giving red, green, blue and alpha. The background is clear. */
export function pixelsOf(element) {
  return pixelsIn(element.shadowRoot.querySelector('canvas'));
}

export function pixelsIn(source) {
  const context = new OffscreenCanvas(source.width, source.height).getContext('2d');
  context.drawImage(source, 0, 0);
  const { data, width, height } = context.getImageData(0, 0, source.width, source.height);
  return { data, width, height, at: (x, y) => data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4) };
}

/** The share of pixels that differ by more than `tolerance` in some channel. */
export function difference(first, second, tolerance = 0) {
  if (first.data.length !== second.data.length) return 1;
  let changed = 0;
  for (let at = 0; at < first.data.length; at += 4) {
    if ([0, 1, 2, 3].some((lane) => Math.abs(first.data[at + lane] - second.data[at + lane]) > tolerance))
      changed++;
  }
  return changed / (first.width * first.height);
}

/** Only the walker and the marks drawn over it are fully opaque. */
export const isSolid = ([, , , alpha]) => alpha === 255;
export const isRed = ([red, green, blue, alpha]) =>
  alpha === 255 && red > 90 && red > 2 * green && red > 2 * blue;
export const isPlantedMark = ([red, green, blue, alpha]) =>
  alpha > 200 && red < 70 && green > 130 && blue > 100 && blue < green;
export const isSlidingMark = ([red, green, blue, alpha]) =>
  alpha > 200 && red > 205 && green > 125 && green < 185 && blue < 110;

/** The count, box and centre of the pixels that pass `test`, in the rows from `top` up to `bottom`. */
export function region(pixels, test, top = 0, bottom = pixels.height) {
  const found = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity, x: 0, y: 0 };
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (!test(pixels.at(x, y))) continue;
      found.count++;
      found.x += (x - found.x) / found.count;
      found.y += (y - found.y) / found.count;
      Object.assign(found, { left: Math.min(found.left, x), right: Math.max(found.right, x) });
      Object.assign(found, { top: Math.min(found.top, y), bottom: y });
    }
  }
  return found;
}

export const walkerPixels = (element) => region(pixelsOf(element), isSolid).count;

/** In a side view, the row at which the belt begins. */
export function groundRow(pixels) {
  const x = 4;
  let y = pixels.height - 1;
  while (pixels.at(x, y)[3] > 0) y--;
  return y + 1;
}

/** How far, within `reach` pixels either way, the pattern in a row has moved from one picture to the next. */
export function rowShift(before, after, y, reach) {
  const mismatch = (shift) => {
    let sum = 0;
    for (let x = Math.round(before.width * 0.3); x < before.width * 0.7; x++) {
      sum += (before.at(x, y)[0] - after.at(x + shift, y)[0]) ** 2;
    }
    return sum;
  };
  const shifts = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  return shifts.reduce((best, shift) => (mismatch(shift) < mismatch(best) ? shift : best));
}

/** WebKitGTK now and then gives an empty copy of a canvas that has just changed, so one reading proves nothing. */
export async function expectWalker(element) {
  for (let reading = 0; reading < 100; reading++) {
    if (walkerPixels(element) > 1000) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error('The picture shows no walker.');
}
