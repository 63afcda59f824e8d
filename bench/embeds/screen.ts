import { decode, type DecodedPng } from 'fast-png';
import type { Page } from 'puppeteer-core';

/** Lossless, and with no frame dropped for want of an acknowledgement. */
const SCREENCAST = { format: 'png', maxFramesInFlight: 30, sendLastFrame: true } as const;

export interface Frame {
  /** When the compositor made it, in milliseconds since 1970. */
  time: number;
  /** A PNG in base 64. It is decoded after the measurement, to take no time from it. */
  data: string;
}

export function pictureOf({ data }: Frame): DecodedPng {
  return decode(Buffer.from(data, 'base64'));
}

export function* picturesOf(frames: Frame[]): Iterable<DecodedPng> {
  for (const frame of frames) yield pictureOf(frame);
}

function hasSize(data: string, { width, height }): boolean {
  const header = Buffer.from(data.slice(0, 32), 'base64');
  return header.readUInt32BE(16) === width && header.readUInt32BE(20) === height;
}

/** Collects each frame that the compositor makes, until `stop`. The page takes no part in it. */
export async function film(page: Page) {
  const session = await page.createCDPSession();
  const frames: Frame[] = [];
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    // Just after a resize, the first frame can still have the old shape.
    if (hasSize(data, page.viewport())) frames.push({ time: 1000 * metadata.timestamp, data });
    // They are encoded side by side, and one that overtook another would look like a move and a move back.
    frames.sort((first, second) => first.time - second.time);
    // The last frames arrive as the session closes.
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
  });
  await session.send('Page.startScreencast', SCREENCAST);
  const stop = async () => {
    await session.send('Page.stopScreencast');
    await session.detach();
  };
  return { frames, stop };
}

/** The screen now. */
export async function photograph(page: Page): Promise<Frame> {
  const options = { encoding: 'base64', optimizeForSpeed: true, captureBeyondViewport: false } as const;
  return { time: Date.now(), data: await page.screenshot(options) };
}

/** Keeps a frame under a name, for a person to look at. */
export type Keep = (name: string, frame: Frame) => void;
