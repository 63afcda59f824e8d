export default { title: 'Reactive', args: { gait: 'reactive' } };

export const Flat = { args: { src: 'builtin:strider' } };
export const Bumps = { args: { src: 'builtin:fortress', terrain: 'bumps' } };
export const Stairs = { args: { src: 'builtin:hound', terrain: 'stairs' } };
export const SpiderOnWalls = { args: { src: 'builtin:spider', terrain: 'walls' } };
export const CentipedeOnWalls = { args: { src: 'builtin:centipede', terrain: 'walls' } };
export const ShortSteps = { args: { src: 'builtin:spider', stepThreshold: 4, overlays: ['homes'] } };
export const Driven = { args: { src: 'builtin:spider', terrain: 'bumps', drive: true } };
