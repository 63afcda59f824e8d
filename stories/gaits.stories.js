export default { title: 'Gaits', args: { src: 'builtin:hound' } };

export const BipedWalk = { args: { src: 'builtin:strider', gait: 'biped_walk' } };
export const BipedRun = { args: { src: 'builtin:strider', gait: 'biped_run' } };
export const Walk = { args: { gait: 'walk' } };
export const Trot = { args: { gait: 'trot' } };
export const Pace = { args: { gait: 'pace' } };
export const Canter = { args: { gait: 'canter' } };
export const Gallop = { args: { gait: 'gallop' } };
export const Bound = { args: { gait: 'bound' } };
export const Tripod = { args: { src: 'builtin:fortress', gait: 'tripod' } };
export const Wave = { args: { src: 'builtin:fortress', gait: 'wave' } };
export const Metachronal = { args: { src: 'builtin:centipede', gait: 'metachronal' } };
export const Strafing = { args: { src: 'builtin:strider', gait: 'walk', heading: 90 } };
export const TurningOnTheSpot = { args: { src: 'builtin:spider', gait: 'walk', speed: 0, turn: 30 } };
export const Driven = { args: { src: 'builtin:strider', drive: true } };
