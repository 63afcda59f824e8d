export default { title: 'Overlays', args: { src: 'builtin:hound' } };

export const Skeleton = { args: { overlays: ['skeleton'] } };
export const Paths = { args: { overlays: ['paths'], view: 'side' } };
export const Footprints = { args: { overlays: ['footprints'] } };
export const Support = { args: { overlays: ['support'], src: 'builtin:fortress', view: 'top' } };
export const Onion = { args: { overlays: ['onion'], src: 'builtin:strider', view: 'side' } };
export const Homes = { args: { overlays: ['homes'], src: 'builtin:spider', gait: 'reactive' } };
export const Stats = { args: { overlays: ['stats'] } };
