// Opens every model of a render in Node, so that a bad one fails at once and the page is given nothing else.
import { basename } from 'node:path';
import type { ClipReport } from '../../analysis/report.js';
import { animationFileOf } from '../../formats/refusal.js';
import { resolveSettings, toAttribute } from '../../options/settings.js';
import { attributeOf, OPTION_NAMES, OPTIONS, type Settings } from '../../options/table.js';
import { withBorrowedClips } from '../../pipeline/borrow-clips.js';
import { chooseMotion } from '../../pipeline/motion.js';
import { characterOf, type Walker } from '../../pipeline/open.js';
import { packModel } from '../../pipeline/pack.js';
import { reviewMotion } from '../../pipeline/review.js';
import type { RenderJob } from '../../render/job.js';
import { WalkerError } from '../../rig/errors.js';
import { entryAt } from '../disk.js';
import { openInNode } from '../open.js';
import { modelAt } from '../write-model.js';

export interface Inputs {
  attributes: RenderJob['attributes'];
  /** By address beside the page. */
  files: Map<string, Uint8Array>;
  /** All that were read. */
  walkers: Walker[];
  notices: string[];
}

export async function openInputs(operand: string, settings: Partial<Settings>): Promise<Inputs> {
  const files = new Map<string, Uint8Array>();
  const walkers: Walker[] = [];
  const offer = ({ name, bytes }: { name: string; bytes: Uint8Array }): string => {
    const address = `files/${files.size}/${encodeURIComponent(name)}`;
    files.set(address, bytes);
    return address;
  };
  const addressOf = async (walker: Walker): Promise<string> => {
    walkers.push(walker);
    return walker.original ? offer(await packModel(walker)) : walker.source;
  };

  const own = await openInNode(await modelAt('render', operand));
  const walker = await withBorrowedClips(own, settings);
  const character = characterOf(walker, settings);
  const motion = await chooseMotion(character, settings);
  const notices = [motion.notice ?? [], character.notes, walker.warnings].flat();
  const { clipSrc, terrain, compare, finding } = settings;
  if (finding !== undefined) checkFinding(finding, reviewMotion(character, motion, settings).report);

  const given = { ...settings, src: await addressOf(own) };
  if (clipSrc !== undefined) {
    given.clipSrc = await openInNode(clipSrc).then(addressOf, (refusal: unknown) => {
      const animations = animationFileOf(refusal);
      if (!animations) throw refusal;
      return offer({ name: basename(clipSrc), bytes: Buffer.from(JSON.stringify(animations)) });
    });
  }
  if (terrain !== undefined && !OPTIONS.terrain.inFragment.parse(terrain))
    given.terrain = await addressOf(await openInNode(terrain));
  if (compare !== undefined) {
    const { path, fragment } = splitFragment(compare);
    const ghost = path ? await openInNode(await modelAt('--compare', path)) : own;
    if (ghost.source !== own.source) notices.push(...ghost.warnings.map((text) => `${path}: ${text}`));
    given.compare = (await addressOf(ghost)) + fragment;
  }

  const attributes = OPTION_NAMES.flatMap((name): Inputs['attributes'] => {
    const text = toAttribute(name, given[name]);
    return text ? [[attributeOf(name), text]] : [];
  });
  return { attributes, files, walkers, notices };
}

/** A `#` may be part of a file's name too, so a file that exists is taken whole. */
function splitFragment(reference: string): { path: string; fragment: string } {
  const start = entryAt(reference) ? -1 : reference.lastIndexOf('#');
  if (start < 0 || !reference.includes('=', start)) return { path: reference, fragment: '' };
  const fragment = reference.slice(start);
  const { settings, problems } = resolveSettings({ src: fragment });
  if (settings.gait === 'reactive') problems.push('A reactive walker has no cycle to compare.');
  if (problems.length > 0) throw new WalkerError('invalid-setting', `--compare: ${problems[0]}`);
  return { path: reference.slice(0, start), fragment };
}

/** The element passes over a finding that it does not have, which would give a picture of the wrong moment. */
function checkFinding(wanted: string, { findings }: ClipReport): void {
  const names = findings.map((finding) => {
    const { code, leg } = finding;
    const place = findings.filter((other) => other.code === code && other.leg === leg).indexOf(finding);
    return [code, leg, place > 0 && place + 1].filter(Boolean).join(':');
  });
  if (names.includes(wanted) || findings.some(({ code }) => code === wanted)) return;
  throw new WalkerError(
    'invalid-setting',
    `This motion has no finding "${wanted}"; it has ${names.join(', ') || 'none'}.`,
  );
}
