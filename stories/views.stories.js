export default { title: 'Views', args: { src: 'builtin:hound', gait: 'trot' } };

export const Orbit = { args: { view: 'orbit' } };
export const Side = { args: { view: 'side' } };
export const Front = { args: { view: 'front' } };
export const Top = { args: { view: 'top' } };
export const PlacedCamera = { args: { camera: '140 35 1' } };
