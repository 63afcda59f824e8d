export default { title: 'Walkers' };

export const Strider = { args: { src: 'builtin:strider' } };
export const Hound = { args: { src: 'builtin:hound' } };
export const Fortress = { args: { src: 'builtin:fortress' } };
export const Spider = { args: { src: 'builtin:spider' } };
export const Centipede = { args: { src: 'builtin:centipede' } };
