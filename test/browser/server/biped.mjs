const HIP = 22;
const ANKLE = 2;
const KNEE_AHEAD = 6;
const BONE = Math.hypot((HIP - ANKLE) / 2, KNEE_AHEAD);
const PERIOD_MS = 1000;
const KEYS = 40;

/** Its planted feet move back 10 units in the 0.6 s that they are down. L lands at phase 0.1, R at 0.6. */
function ankleAt(progress, { slide }) {
  if (progress < 0.6) {
    const share = progress / 0.6;
    return [5 - 10 * (slide ? (1 - Math.cos(Math.PI * share)) / 2 : share), 0];
  }
  const share = (progress - 0.6) / 0.4;
  const eased = share ** 3 * (10 - 15 * share + 6 * share ** 2);
  return [-5 + (50 / 3) * (eased - 0.4 * share), 4 * Math.sin(Math.PI * share) ** 2];
}

/** Hip and knee angles of two equal bones, positive forward, for an ankle `ahead` of the hip and `lift` up. */
function anglesFor([ahead, lift]) {
  const drop = HIP - ANKLE - lift;
  const spread = Math.acos(Math.hypot(ahead, drop) / (2 * BONE));
  return [Math.atan2(ahead, drop) + spread, -2 * spread];
}

/**
 * A biped with no meshes whose walk comes from a formula. `slide` eases its stance, `scale` multiplies its
 * size, `travel` adds root motion, `late` delays its steps by a phase, `clip` renames the walk, and `foot` the right foot.
 * With `timeline`, the clip waits, walks from 1 s to 3 s, waits, and walks faster from 4 s to 5.5 s.
 */
export function bipedRig({ slide, scale = 1, travel, late = 0, clip = 'walk', foot = 'b2', timeline }) {
  const at = (...point) => point.map((value) => value * scale);
  const parts = [
    { name: 'hull', pivot: at(0, HIP, 0) },
    { name: 'head', parent: 'hull', pivot: at(0, HIP + 10, 0) },
  ];
  const joint = (name, part, pivot, kind = 'rotation', axis = 'x', limit = 2) => ({
    ...{ name, part, kind, axis, pivot },
    ...{ min: -limit, max: limit, rest: 0, drive: 'auto' },
  });
  const joints = [joint('travel', 'hull', at(0, HIP, 0), 'translation', 'z', 1000)];
  const key = (tMs, value) => ({ tMs, value, interp: 'linear' });
  const tracks = travel ? [{ joint: 'travel', keyframes: [key(0, 0), key(PERIOD_MS, 50 / 3)] }] : [];

  for (const [side, x, landing] of [
    ['a', 4, 0.1],
    ['b', -4, 0.6],
  ]) {
    const pivots = [at(x, HIP, 0), at(x, (HIP + ANKLE) / 2, KNEE_AHEAD), at(x, ANKLE, 0)];
    const rest = Math.asin(KNEE_AHEAD / BONE);
    pivots.forEach((pivot, segment) => {
      const name = `${side}${segment}`.replace('b2', foot);
      parts.push({ name, parent: segment === 0 ? 'hull' : `${side}${segment - 1}`, pivot });
      joints.push(joint(name, name, pivot));
      const keyframes = Array.from({ length: KEYS + 1 }, (_, index) => {
        const [hip, knee] = anglesFor(ankleAt((index / KEYS + 2 - landing - late) % 1, { slide }));
        const turns = [hip - rest, knee + 2 * rest];
        return key((index * PERIOD_MS) / KEYS, [...turns, -turns[0] - turns[1]][segment]);
      });
      tracks.push({ joint: name, keyframes });
    });
  }
  const animation = (name, rest) => ({
    name,
    periodMs: PERIOD_MS,
    looping: true,
    autoPlay: false,
    joints: [],
    ...rest,
  });
  const crouch = [{ joint: 'a0', keyframes: [key(0, 0), key(500, 0.2), key(1000, 0)] }];
  const takes = tracks.map(({ joint, keyframes }) => {
    const stride = (start, pace) =>
      keyframes.slice(0, -1).map(({ tMs, value }) => key(start + pace * tMs, value));
    const wait = (start) => key(start, keyframes[0].value);
    const walks = [stride(1000, 1), stride(2000, 1), wait(3000), stride(4000, 0.75), stride(4750, 0.75)];
    return { joint, keyframes: [wait(0), ...walks.flat(), wait(5500), wait(6500)] };
  });
  const walk = timeline ? { tracks: takes, periodMs: 6500 } : { tracks };
  return {
    parts,
    joints,
    animations: [animation('fidget', { tracks: crouch }), animation(clip, walk)],
  };
}
