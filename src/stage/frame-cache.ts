import type { Frame, FrameKey } from '../scene/frame.js';

const LIMITS = {
  /** Of pictures, for the whole page. */
  bytes: 64 * 2 ** 20,
  /** Milliseconds after which a loop that nobody asks for is dropped. */
  unused: 2000,
  /** Milliseconds between pictures that are drawn again in full detail, which leaves most of the time for playing. */
  refining: 200,
};

type KeyedFrame = Frame<number, number> & { cacheKey: FrameKey };

/** The pictures of one loop, by index. */
interface LoopCache {
  assets: (number | undefined)[];
  shown: Map<number, ImageBitmap>;
  /** In full detail, held back until they can replace all the others, since a mixture would flicker. */
  refined: Map<number, ImageBitmap> | undefined;
  /** Requests in a row that it could answer. */
  hits: number;
  usedAt: number;
  isDropped?: boolean;
}

/**
 * Keeps the pictures of a loop that is being played on a machine too slow to draw them as they come. The first
 * time round they are drawn as asked; after that they are reused, and redrawn in full detail a few at a time.
 */
export class FrameCache {
  private readonly loops = new Map<string, LoopCache>();
  private bytes = 0;
  private refinedAt = 0;

  constructor(
    private readonly draw: (frame: Frame<number, number>) => Promise<ImageBitmap | null>,
    private readonly limits = LIMITS,
  ) {}

  /** The caller owns the picture. */
  async pictureOf(frame: KeyedFrame): Promise<ImageBitmap | null> {
    const { index, count, fullSize } = frame.cacheKey;
    if (count * bytesOf(frame) > this.limits.bytes) return this.draw(frame);
    const loop = this.loopOf(frame);
    const fine = { ...frame, ...fullSize, isSmoothed: true, hasExactShadow: true };
    const kept = loop.shown.get(index);
    loop.hits = kept ? loop.hits + 1 : 0;
    if (!kept) return this.keep(loop, loop.shown, index, await this.draw(loop.refined ? frame : fine));

    const picture = await createImageBitmap(kept);
    const { refined } = loop;
    const isDue = loop.hits > loop.shown.size && loop.usedAt - this.refinedAt > this.limits.refining;
    if (refined && !refined.has(index) && isDue && this.bytes + bytesOf(fullSize) <= this.limits.bytes) {
      this.refinedAt = loop.usedAt;
      (await this.keep(loop, refined, index, await this.draw(fine)))?.close();
      if (refined === loop.refined && refined.size >= loop.shown.size) {
        this.empty(loop.shown);
        [loop.shown, loop.refined] = [refined, undefined];
      }
    }
    return picture;
  }

  /** Drops the loops that show an asset, or all of them. */
  forget(asset?: number): void {
    this.drop((loop) => asset === undefined || loop.assets.includes(asset));
  }

  /** Drops the loops that have fallen out of use. */
  evictUnused(): void {
    const now = performance.now();
    this.drop(({ usedAt }) => now - usedAt > this.limits.unused);
  }

  private loopOf({
    model,
    layers,
    ghost,
    camera,
    aim,
    theme,
    overlays,
    highlightedLeg,
    cacheKey,
  }: KeyedFrame): LoopCache {
    const assets = [model, layers[0].motion, ghost?.model, ghost?.motion];
    const key = JSON.stringify([
      assets,
      camera,
      aim,
      theme,
      overlays,
      highlightedLeg,
      { ...cacheKey, index: 0 },
    ]);
    const loop = this.loops.get(key) ?? {
      assets,
      shown: new Map(),
      refined: new Map(),
      hits: 0,
      usedAt: 0,
    };
    this.loops.set(key, loop);
    loop.usedAt = performance.now();
    return loop;
  }

  /** Puts a copy in one of a loop's sets, if there is room and the set was not dropped during the draw. */
  private async keep(
    loop: LoopCache,
    set: LoopCache['shown'],
    index: number,
    picture: ImageBitmap | null,
  ): Promise<ImageBitmap | null> {
    if (!picture) return null;
    // This shares the pixels, where `structuredClone` would read them back from the GPU.
    const copy = await createImageBitmap(picture);
    const isWanted = !loop.isDropped && (set === loop.shown || set === loop.refined) && !set.has(index);
    if (isWanted && this.bytes + bytesOf(copy) <= this.limits.bytes) {
      set.set(index, copy);
      this.bytes += bytesOf(copy);
    } else copy.close();
    return picture;
  }

  private drop(isUnwanted: (loop: LoopCache) => boolean): void {
    for (const [key, loop] of this.loops) {
      if (!isUnwanted(loop)) continue;
      this.empty(loop.shown);
      this.empty(loop.refined);
      loop.isDropped = true;
      this.loops.delete(key);
    }
  }

  private empty(set: LoopCache['refined']): void {
    for (const picture of set?.values() ?? []) {
      this.bytes -= bytesOf(picture);
      picture.close();
    }
    set?.clear();
  }
}

function bytesOf({ width, height }: { width: number; height: number }): number {
  return 4 * width * height;
}
