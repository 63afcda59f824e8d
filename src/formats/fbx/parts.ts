// Chooses the nodes that belong to the model, and those among them that are drawn.
import { quote, warnOf } from '../problems.js';
import { getPropertyEntries, type Model } from './babylon.js';
import type { Scene } from './scene.js';

export interface Part {
  model: Model;
  /** An index among the parts, or -1. Parents come first. */
  parent: number;
  isDrawn: boolean;
}

/** The studio's equipment, which would pass for limbs in a bare skeleton. */
const EQUIPMENT = /Camera|Light|Marker|Optical|Effector/;

export function partsOf(scene: Scene, omissions: string[]): Part[] {
  const bones = new Set(scene.skins.flatMap((skin) => skin.bones.map(({ modelId }) => modelId)));
  const isNeeded = ({ id, subType, children }: Model): boolean =>
    !EQUIPMENT.test(subType) || bones.has(id) || children.some(isNeeded);
  const isHidden = ({ id, displayLayer }: Model): boolean =>
    displayLayer?.show === false ||
    getPropertyEntries(scene.objects.get(id)).some(
      ({ name, values }) => (name === 'Visibility' || name === 'Show') && Number(values[0]) === 0,
    );

  const parts: Part[] = [];
  const seen = new Set<number>();
  function add(model: Model, parent: number, isInView: boolean): void {
    if (seen.has(model.id) || !isNeeded(model)) return;
    seen.add(model.id);
    // Animators hide a skeleton to see the model, so a bone hides nothing that hangs from it.
    const isShown = isInView && (/^(Limb|Root)/.test(model.subType) || !isHidden(model));
    const index = parts.push({ model, parent, isDrawn: isShown && !!model.geometry }) - 1;
    model.children.forEach((child, level) => add(child, index, isShown && !(model.lodGroup && level > 0)));
  }
  for (const model of scene.rootModels) add(model, -1, true);

  const hidden = parts.filter(({ model, isDrawn }) => model.geometry && !isDrawn);
  // A file with nothing in view was only saved while its author worked on the rig.
  if (!parts.some(({ isDrawn }) => isDrawn)) for (const part of hidden.splice(0)) part.isDrawn = true;
  warnOf(
    omissions,
    'Hidden meshes and coarser levels of detail are left out',
    hidden.map(({ model }) => quote(model.name)),
  );
  return parts;
}
