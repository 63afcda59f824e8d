import type { Frame, FrameKey } from './frame.js';

const LIMITS = {
  /** Of pictures, for the whole page. */
  bytes: 64 * 2 ** 20,
  /** Milliseconds after which a reel that nobody asks for is dropped. */
  unused: 2000,
  /** Milliseconds between pictures that are drawn again in full detail, which leaves most of the time for playing. */
  refining: 200,
};

type Numbered = Frame<number, number> & { leaf: FrameKey };

/** The pictures of one loop, by leaf. */
interface Reel {
  assets: (number | undefined)[];
  shown: Map<number, ImageBitmap>;
  /** In full detail, held back until they can replace all the others, since a mixture would flicker. */
  refined: Map<number, ImageBitmap> | undefined;
  /** Requests in a row that it could answer. */
  streak: number;
  usedAt: number;
  isDropped?: boolean;
}

/**
 * Keeps the pictures of a loop that is being played on a machine too slow to draw them as they come. The first
 * time round they are drawn as asked; after that they are handed out again, and redrawn in full detail by and by.
 */
export class FrameCache {
  private readonly reels = new Map<string, Reel>();
  private bytes = 0;
  private refinedAt = 0;

  constructor(
    private readonly draw: (frame: Frame<number, number>) => Promise<ImageBitmap | null>,
    private readonly limits = LIMITS,
  ) {}

  /** The caller owns the picture. */
  async pictureOf(frame: Numbered): Promise<ImageBitmap | null> {
    const { index, count, fullSize } = frame.leaf;
    if (count * bytesOf(frame) > this.limits.bytes) return this.draw(frame);
    const reel = this.reelOf(frame);
    const fine = { ...frame, ...fullSize, isSmoothed: true, hasExactShadow: true };
    const kept = reel.shown.get(index);
    reel.streak = kept ? reel.streak + 1 : 0;
    if (!kept) return this.keep(reel, reel.shown, index, await this.draw(reel.refined ? frame : fine));

    const picture = await createImageBitmap(kept);
    const { refined } = reel;
    const isDue = reel.streak > reel.shown.size && reel.usedAt - this.refinedAt > this.limits.refining;
    if (refined && !refined.has(index) && isDue && this.bytes + bytesOf(fullSize) <= this.limits.bytes) {
      this.refinedAt = reel.usedAt;
      (await this.keep(reel, refined, index, await this.draw(fine)))?.close();
      if (refined === reel.refined && refined.size >= reel.shown.size) {
        this.empty(reel.shown);
        [reel.shown, reel.refined] = [refined, undefined];
      }
    }
    return picture;
  }

  /** Drops the reels that show an asset, or all of them. */
  forget(asset?: number): void {
    this.drop((reel) => asset === undefined || reel.assets.includes(asset));
  }

  /** Drops the reels that have fallen out of use. */
  tidy(): void {
    const now = performance.now();
    this.drop(({ usedAt }) => now - usedAt > this.limits.unused);
  }

  private reelOf({
    model,
    layers,
    ghost,
    camera,
    aim,
    theme,
    overlays,
    highlightedLeg,
    leaf,
  }: Numbered): Reel {
    const assets = [model, layers[0].motion, ghost?.model, ghost?.motion];
    const key = JSON.stringify([assets, camera, aim, theme, overlays, highlightedLeg, { ...leaf, index: 0 }]);
    const reel = this.reels.get(key) ?? {
      assets,
      shown: new Map(),
      refined: new Map(),
      streak: 0,
      usedAt: 0,
    };
    this.reels.set(key, reel);
    reel.usedAt = performance.now();
    return reel;
  }

  /** Puts a copy in one of a reel's sets, if there is room and the set was not dropped during the draw. */
  private async keep(
    reel: Reel,
    set: Reel['shown'],
    index: number,
    picture: ImageBitmap | null,
  ): Promise<ImageBitmap | null> {
    if (!picture) return null;
    // This shares the pixels, where `structuredClone` would read them back from the GPU.
    const copy = await createImageBitmap(picture);
    const isWanted = !reel.isDropped && (set === reel.shown || set === reel.refined) && !set.has(index);
    if (isWanted && this.bytes + bytesOf(copy) <= this.limits.bytes) {
      set.set(index, copy);
      this.bytes += bytesOf(copy);
    } else copy.close();
    return picture;
  }

  private drop(isUnwanted: (reel: Reel) => boolean): void {
    for (const [key, reel] of this.reels) {
      if (!isUnwanted(reel)) continue;
      this.empty(reel.shown);
      this.empty(reel.refined);
      reel.isDropped = true;
      this.reels.delete(key);
    }
  }

  private empty(set: Reel['refined']): void {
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
