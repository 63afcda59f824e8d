/** The entry of the lazy chunk that says where things are in the frame on screen. */
import { mat4, quat, vec3 } from 'gl-matrix';
import type { ReactiveElement } from 'lit';
import { inverseOf } from '../../math/affine.js';
import { newQuat, newVec3, originOf, type Vec3 } from '../../math/core.js';
import { WalkerError } from '../../rig/errors.js';
import { findNode } from '../../rig/find-node.js';
import type { Player } from '../player.js';
import { Hotspots } from './hotspots.js';
import { nodesOf, shownFrameOf, type ShownFrame } from './shown-frame.js';
import type { NodePose, Picked, ScreenPoint } from './types.js';

export class Space {
  readonly hotspots: Hotspots;

  constructor(
    private readonly element: ReactiveElement,
    private readonly player: Player,
  ) {
    this.hotspots = new Hotspots(element, player);
  }

  async pose(name: string): Promise<NodePose> {
    const { frame, world } = await this.shown();
    const matrix = world[findNode(frame.model.skeleton, String(name))];
    // A node may be mirrored, or scaled to nothing.
    const handed = mat4.scale([], matrix, [Math.sign(mat4.determinant(matrix)), 1, 1]);
    const rotation = mat4.getRotation(newQuat(), handed);
    return {
      position: originOf(matrix),
      rotation: quat.length(rotation) > 0 ? quat.normalize(rotation, rotation) : newQuat(),
    };
  }

  async project(given: ArrayLike<number>): Promise<ScreenPoint> {
    const position = Array.from(given ?? []) as Vec3;
    if (position.length !== 3 || !position.every(Number.isFinite))
      throw new WalkerError('invalid-setting', 'A position must be an array of three numbers.');
    const shown = await this.shown();
    const [across, up] = shown.project(position);
    const { x, y, halfWidth, halfHeight } = this.boxOf(shown);
    return { x: x + across * halfWidth, y: y - up * halfHeight };
  }

  async pick(left: number, top: number): Promise<Picked | null> {
    const shown = await this.shown();
    const { frame, world, toClip } = shown;
    const { x, y, halfWidth, halfHeight } = this.boxOf(shown);
    const point: [number, number] = [(left - x) / halfWidth, (y - top) / halfHeight];
    if (!point.every((value) => Math.abs(value) <= 1)) return null;
    const [hit] = await this.player.loader.walker!.pick({ world, toClip, points: [point] });
    if (!hit) return null;
    const { position } = hit;
    const [node] = [...nodesOf(frame.model)].find(([, index]) => index === hit.node)!;
    return {
      node,
      position,
      localPosition: vec3.transformMat4(newVec3(), position, inverseOf(world[hit.node])),
    };
  }

  /** It waits for a picture that is on its way, unless the walker is playing and so always has one. */
  private async shown(): Promise<ShownFrame> {
    const { player } = this;
    const { presenter, loader, picture, time } = player;
    if (!presenter.frame || player.work || (picture.isOutdated && !time.isRunning)) await player.settled();
    if (presenter.frame) return shownFrameOf(presenter.frame);
    const { code = 'not-found', message = 'No walker is shown.' } = loader.error ?? presenter.error ?? {};
    throw new WalkerError(code, message);
  }

  /** In CSS pixels from the element's corner: the middle of the picture, which keeps its shape until it is redrawn. */
  private boxOf({ aspect }: ShownFrame): ScreenPoint & { halfWidth: number; halfHeight: number } {
    const { clientLeft, clientTop, renderRoot } = this.element;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } =
      renderRoot.querySelector<HTMLElement>('.picture')!;
    const halfWidth = Math.min(offsetWidth, offsetHeight * aspect) / 2;
    return {
      x: clientLeft + offsetLeft + offsetWidth / 2,
      y: clientTop + offsetTop + offsetHeight / 2,
      halfWidth,
      halfHeight: halfWidth / aspect,
    };
  }
}
