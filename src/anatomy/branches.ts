import { vec3 } from 'gl-matrix';
import type { Anatomy } from './anatomy.js';
import type { RestPose } from '../rig/rest-pose.js';
import { copyOf, newVec3, type Vec3 } from '../math/core.js';
import { childrenOf, isWithin, type Rig } from '../rig/rig.js';
import { between, cross, UP } from '../math/vector.js';

/** In leg lengths: the half-width of the midline, and the shortest arm, neck and tail. */
const MIDLINE = 0.03;
const SHORTEST_LIMB = 0.25;
/** Nodes of a branch that are remembered; no arm has more that matter. */
const MOST_NODES = 16;

/** A chain of nodes that ends in a point of its geometry. */
export interface Branch {
  nodes: number[];
  /** The nodes' origins, then the end. */
  points: Vec3[];
  length: number;
}

/** Finds the chains of a rig that are not legs, by where they lie. Names only break ties. */
export class BranchFinder {
  private readonly children: number[][];
  /** Per node: whether it is a leg or carries one; whether it or a node below it shows; the longest branch from it. */
  private readonly isLegward: boolean[];
  private readonly shows: boolean[];
  private readonly branches: Branch[] = [];
  private readonly left: Vec3;
  private readonly middle = newVec3();

  constructor(
    private readonly rig: Rig,
    private readonly rest: RestPose,
    private readonly anatomy: Anatomy,
    private readonly vertices: readonly Vec3[][],
    forward: Vec3,
  ) {
    const { nodes, order } = rig;
    this.left = cross(UP, forward);
    this.children = childrenOf(nodes);
    this.isLegward = nodes.map(() => false);
    this.shows = this.vertices.map((points) => points.length > 0 || rig.meshes.length === 0);
    const tops = new Set(anatomy.legs.flatMap(({ chain, ankle }) => [chain[0], ankle]));
    for (const { hip } of anatomy.legs)
      vec3.scaleAndAdd(this.middle, this.middle, hip, 1 / anatomy.legs.length);
    for (const node of order)
      this.isLegward[node] = tops.has(node) || this.isLegward[nodes[node].parent] === true;
    for (const node of order.toReversed()) {
      const { parent } = nodes[node];
      this.branches[node] = this.longestFrom(node);
      if (parent < 0) continue;
      this.isLegward[parent] ||= this.isLegward[node];
      this.shows[parent] ||= this.shows[node];
    }
  }

  /** How far `point` is to the left of the hips' middle. */
  aside(point: Vec3): number {
    return vec3.dot(between(this.middle, point), this.left);
  }

  /** The vertices of `top` and all below it, and the rest. */
  split(top: number): [own: Vec3[], others: Vec3[]] {
    const isOwn = this.vertices.map((_, node) => isWithin(this.rig.nodes, node, top));
    return [
      this.vertices.filter((_, node) => isOwn[node]).flat(),
      this.vertices.filter((_, node) => !isOwn[node]).flat(),
    ];
  }

  /** The longest branch that leaves the trunk to one side, above the hips. `side` is 1 for the left. */
  arm(side: number): Branch | undefined {
    const { nodes } = this.rig;
    const isOut = (point: Vec3): boolean => side * this.aside(point) > MIDLINE * this.anatomy.legLength;
    const isArm = (node: number): boolean => {
      if (node < 0) return false;
      const { points } = this.branches[node];
      return this.isFree(node) && points.every(isOut) && points[0][1] > this.middle[1];
    };
    // A prop or pauldron can be as long as an arm, so a branch with more joints counts for more.
    const score = ({ length, nodes: parts }: Branch): number =>
      length * Math.min(parts.length, 3) * (parts.some((node) => /arm|hand/i.test(nodes[node].name)) ? 3 : 1);
    return this.rig.order
      .filter((node) => isArm(node) && !isArm(nodes[node].parent))
      .map((node) => this.branches[node])
      .filter(({ length }) => length > SHORTEST_LIMB * this.anatomy.legLength)
      .sort((a, b) => score(b) - score(a))[0];
  }

  /** The branch that leaves the legs' carriers and reaches farthest along `direction`, keeping to the midline. */
  spine(direction: Vec3): number[] {
    const reach = (point: Vec3): number =>
      vec3.dot(between(this.middle, point), direction) - 2 * Math.abs(this.aside(point));
    const hips = this.anatomy.legs.reduce(
      (most, { hip }) => Math.max(most, vec3.dot(between(this.middle, hip), direction)),
      0,
    );
    let tip = -1;
    let farthest = hips + SHORTEST_LIMB * this.anatomy.legLength;
    for (const node of this.rig.order) {
      const distance = this.isFree(node) ? reach(this.endOf(node)) : -Infinity;
      if (distance > farthest) [tip, farthest] = [node, distance];
    }
    const path = this.rest.path(-1, tip).filter((node) => this.isFree(node));
    const paired = path.findIndex((node) => this.hasTwin(node));
    return paired < 0 ? path : path.slice(0, paired);
  }

  /** Whether a sibling is its mirror image, as that of an ear or a palp is. */
  private hasTwin(node: number): boolean {
    const origin = this.rest.origin(node);
    const [aside, near] = [this.aside(origin), MIDLINE * this.anatomy.legLength];
    const mirrored = vec3.scaleAndAdd(newVec3(), origin, this.left, -2 * aside);
    const siblings = this.children[this.rest.parent(node)] ?? [];
    return (
      Math.abs(aside) > near &&
      siblings.some((other) => vec3.distance(this.rest.origin(other), mirrored) < near)
    );
  }

  /** Whether a node can be moved without moving a leg, and anyone would see it. */
  private isFree(node: number): boolean {
    const { body } = this.anatomy;
    return this.shows[node] && !this.isLegward[node] && (body < 0 || isWithin(this.rig.nodes, node, body));
  }

  /** Where a node's own geometry ends: as far beyond its middle as that is from the origin. */
  private endOf(node: number): Vec3 {
    const origin = this.rest.origin(node);
    const points = this.vertices[node];
    const end = copyOf(origin);
    for (const point of points) vec3.scaleAndAdd(end, end, between(origin, point), 2 / points.length);
    return end;
  }

  private longestFrom(node: number): Branch {
    const origin = this.rest.origin(node);
    let longest: Branch | undefined;
    for (const child of this.children[node]) {
      const branch = this.branches[child];
      if (!branch || !this.shows[child]) continue;
      const length = branch.length + vec3.distance(origin, branch.points[0]);
      // Mesh nodes can have their origins anywhere, so a run of joints outranks a longer dead end.
      const lead = Math.min(branch.nodes.length + 1, 4) - Math.min(longest?.nodes.length ?? 0, 4);
      if (longest && (lead < 0 || (lead === 0 && length <= longest.length))) continue;
      longest = {
        nodes: [node, ...branch.nodes.slice(0, MOST_NODES - 1)],
        points: [origin, ...branch.points.slice(0, MOST_NODES)],
        length,
      };
    }
    const end = this.endOf(node);
    return longest ?? { nodes: [node], points: [origin, end], length: vec3.distance(origin, end) };
  }
}
