/** A stick's deflection on screen: x to the right and y up, within the unit circle. */
export interface Stick {
  x: number;
  y: number;
}

/** Deflection below which a resting thumb or a worn stick counts as none. */
const DEAD_ZONE = 0.2;

/** By physical key, so that the cluster is the same on every layout. */
const KEY_STICKS: Record<string, Stick> = {
  KeyW: { x: 0, y: 1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: -1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
};

/** The steering key that an event stands for, if any. Virtual keyboards give no `code`. */
export function steeringKeyOf({ code, key }: KeyboardEvent): string | undefined {
  const name = code || (key.length === 1 ? `Key${key.toUpperCase()}` : key);
  return Object.hasOwn(KEY_STICKS, name) ? name : undefined;
}

/** Undefined inside the dead zone. */
export function stickOf(x: number, y: number): Stick | undefined {
  const length = Math.hypot(x, y);
  return length >= DEAD_ZONE ? { x: x / Math.max(1, length), y: y / Math.max(1, length) } : undefined;
}

export function keyStick(held: Iterable<string>): Stick | undefined {
  const sticks = Array.from(held, (key) => KEY_STICKS[key]);
  const sum = (axis: keyof Stick): number =>
    Math.sign(sticks.reduce((total, stick) => total + stick[axis], 0));
  return stickOf(sum('x'), sum('y'));
}

/** The left (0) or right (1) stick of whichever gamepad is in use. */
export function gamepadStick(which: 0 | 1): Stick | undefined {
  try {
    const sticks = navigator
      .getGamepads()
      .map((pad) => pad && stickOf(pad.axes[2 * which], -pad.axes[2 * which + 1]));
    return sticks.find(Boolean) ?? undefined;
  } catch {
    // Insecure pages and frames without the permission have no gamepads.
    return undefined;
  }
}
