/** A stick's deflection on screen: x to the right and y up, within the unit circle. */
export interface Stick {
  x: number;
  y: number;
}

/** Deflection below which a resting thumb or a worn stick counts as none. */
const DEAD_ZONE = 0.2;

export type StickRole = 'move' | 'aim';

/** Up, left, down and right, by physical key, so that the cluster is the same on every layout. */
const KEYS: Record<StickRole, string[]> = {
  move: ['KeyW', 'KeyA', 'KeyS', 'KeyD'],
  aim: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
};

/** The steering key that an event stands for, if any. Virtual keyboards give no `code`. */
export function steeringKeyOf({ code, key }: KeyboardEvent): string | undefined {
  const name = code || (key.length === 1 ? `Key${key.toUpperCase()}` : key);
  return [...KEYS.move, ...KEYS.aim].find((known) => known === name);
}

/** Undefined inside the dead zone. */
export function stickOf(x: number, y: number): Stick | undefined {
  const length = Math.hypot(x, y);
  return length >= DEAD_ZONE ? { x: x / Math.max(1, length), y: y / Math.max(1, length) } : undefined;
}

export function keyStick(held: ReadonlySet<string>, role: StickRole): Stick | undefined {
  const [up, left, down, right] = KEYS[role].map((key) => Number(held.has(key)));
  return stickOf(right - left, up - down);
}

/** The left (0) or right (1) stick of whichever gamepad is in use. */
export function gamepadStick(navigator: Navigator, which: 0 | 1): Stick | undefined {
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
