// Words the errors for files that no reader takes.
import { WalkerError } from '../rig/errors.js';
import { FOREIGN_FORMATS } from './foreign.js';
import { formatList, JSON_FORMATS } from './identify.js';
import { isRecord } from './json.js';
import { invalid } from './problems.js';
import { isHtmlPage, lfsPointerError, OPENING_BYTES, openingOf } from './text.js';

/** Why bytes that no reader knows cannot be used. */
export function refuseBytes(bytes: Uint8Array): WalkerError {
  const opening = openingOf(bytes);
  if (opening === '')
    return invalid(`the file is ${bytes.length < OPENING_BYTES ? 'empty' : 'blank at its start'}`);
  const pointer = lfsPointerError(bytes);
  if (pointer) return pointer;
  for (const [pattern, name, , advice] of FOREIGN_FORMATS) {
    if (pattern.test(opening))
      return new WalkerError('unknown-format', `this is ${name}, which cannot be read; ${advice}`);
  }
  if (isHtmlPage(bytes)) {
    return new WalkerError(
      'html-page',
      'this is an HTML page, not a model; check the address, and that it needs no sign-in',
    );
  }
  return new WalkerError('unknown-format', `this is not a ${formatList('zip')} file`);
}

/** Why JSON that no reader knows cannot be used. */
export function refuseJson(json: Record<string, unknown>): WalkerError {
  if (json.positions || json.voxels)
    return new WalkerError(
      'unknown-format',
      "this is one part's geometry; open the rig.json that it belongs to",
    );
  const isAnimations = isRecord(json.animations);
  if (
    isAnimations ||
    json['minecraft:client_entity'] ||
    json['minecraft:entity'] ||
    json.animation_controllers
  ) {
    const cause = isAnimations
      ? 'these are animations with no model; open their .geo.json, or give this as the clip-src of a .geo.json or a .bbmodel'
      : 'this describes a Minecraft entity, but holds no model; open its .geo.json, or the whole pack';
    return Object.assign(new WalkerError('unknown-format', cause), isAnimations && { animationFile: json });
  }
  const lacks = JSON_FORMATS.map(({ label, field }) => `${label} (it has no "${field}")`);
  const cause = json.elements
    ? 'this is a Java block model, which cannot be read; open it in Blockbench and save it as .bbmodel'
    : `this JSON is neither ${lacks.join(' nor ')}`;
  return new WalkerError('unknown-format', cause);
}

/** An `.animation.json` is no model, but its refusal carries it, so that it can be played on one. */
export function animationFileOf(refusal: unknown): Record<string, unknown> | undefined {
  return (refusal as { animationFile?: Record<string, unknown> } | undefined)?.animationFile;
}
