// Decides what in a file is the walker: not its scenery, nor another character, nor a skeleton that stays behind.
import { findNode } from '../rig/find-node.js';
import { nodesByName } from '../rig/names.js';
import { isWithin, type Rig } from '../rig/rig.js';
import type { AnatomyHints } from './anatomy.js';
import { bonesFrom } from './bone.js';
import { findCharacters } from './characters.js';
import { buildLegs } from './found-leg.js';
import { standHumanoid } from './humanoid.js';
import { findHitboxes, findSurroundings } from './scenery.js';
import { findStandingPose, steps, type StandingPose } from './standing-pose.js';
import { subjectOf, without } from './subject.js';

const MOST_NAMED = 4;
const UNCOVERED = 'No mesh covers the legs, so they are found from the bones and shown as a stand-in.';

export interface FoundWalker {
  standing: StandingPose;
  /** The nodes whose meshes are scenery. */
  scenery: number[];
  /** The node that the `body` hint names, unless it only picks a character. */
  body?: number;
  notes: string[];
}

export function findWalker(rig: Rig, hints: AnatomyHints): FoundWalker {
  let body = hints.body === undefined ? undefined : findNode(rig, hints.body);
  if (rig.humanoid && !hints.legs?.length) {
    const standing = standHumanoid(rig, rig.humanoid);
    const notes = standing.tree.isBare && rig.meshes.length > 0 ? [UNCOVERED] : [];
    return { standing, scenery: [], body: body ?? rig.humanoid.hips, notes };
  }
  if (rig.conventions.isAligned)
    return { standing: findStandingPose(subjectOf(rig), hints.legs), scenery: [], body, notes: [] };
  let standing = findStandingPose(subjectOf(rig));
  const scenery: number[] = [];
  const notes: string[] = [];
  /** What has no legs has no scenery: a slime is a box around a smaller box. */
  const leaveOut = (nodes: number[], legs = hints.legs): void => {
    const bared = nodes.length > 0 && findStandingPose(without(standing.tree, nodes), legs);
    if (!bared || bared.chosen.length === 0) return;
    standing = bared;
    scenery.push(...nodes);
  };

  leaveOut(findHitboxes(standing.tree), []);
  const characters = findCharacters(standing);
  const walker = chooseCharacter(rig, characters, hints);
  if (walker !== undefined) {
    const others = characters.filter((top) => top !== walker);
    const theirs = rig.order.filter((node) => others.some((top) => isWithin(rig.nodes, node, top)));
    standing = findStandingPose(without(standing.tree, theirs));
    const [judged, choice] = [listOf(rig, [walker]), listOf(rig, others, ' or ')];
    notes.push(
      `The file holds ${characters.length} characters, and ${judged} is judged. To judge another, set "body" to ${choice}.`,
    );
    if (body === walker) body = undefined;
  }
  standing = withTokenMeshIgnored(standing);
  if (standing.tree.isBare && rig.meshes.length > 0) notes.push(UNCOVERED);
  if (hints.legs?.length) standing = findStandingPose(standing.tree, hints.legs);
  if (standing.chosen.length > 0 && !standing.tree.isBare)
    leaveOut(findSurroundings(standing.tree, buildLegs(standing.tree, standing.chosen)));
  if (scenery.length > 0)
    notes.push(`Scenery is neither judged nor drawn, though a bake keeps it: ${listOf(rig, scenery)}.`);
  return { standing, scenery, body, notes };
}

/** The character that holds `body`, else the named feet, else the first. Feet in several make them one walker. */
function chooseCharacter(
  rig: Rig,
  characters: number[],
  { body, legs = [] }: AnatomyHints,
): number | undefined {
  const holding = (names: string[]): number | undefined =>
    characters.find((top) => names.every((name) => isWithin(rig.nodes, findNode(rig, name), top)));
  return (body === undefined ? undefined : holding([body])) ?? holding(legs.map(({ foot }) => foot));
}

/** A file of clips may come with just enough of a mesh to keep its skin. Its legs are then those of its bones. */
function withTokenMeshIgnored(standing: StandingPose): StandingPose {
  const { tree } = standing;
  if (tree.isBare || steps(standing)) return standing;
  const hasBareJoints = tree.rig.bindings.some(
    ({ node }) => !tree.boneOf.has(node) && !tree.foreign.has(node),
  );
  if (!hasBareJoints && [...tree.motion.moved].every((node) => tree.boneOf.has(node))) return standing;
  const bare = findStandingPose({ ...tree, patches: tree.patches.map(() => []) });
  const bones = bonesFrom(bare.chosen.map(({ limb }) => limb.top));
  const isUncovered =
    bare.chosen.every(({ limb }) => limb.depth > 2) && bones.every(({ node }) => !tree.boneOf.has(node));
  return bones.length > 0 && isUncovered && (steps(bare) || standing.chosen.length === 0) ? bare : standing;
}

function listOf(rig: Rig, listed: number[], separator = ', '): string {
  const names = [...nodesByName(rig)]
    .filter(([, node]) => listed.includes(node))
    .map(([name]) => JSON.stringify(name));
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(separator) + (more > 0 ? ` and ${more} more` : '');
}
