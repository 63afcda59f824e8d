/** Remembers a result for as long as both of its keys live. */
export function memoizeBoth<Outer extends object, Inner extends object, Result>(
  compute: (outer: Outer, inner: Inner) => Result,
): (outer: Outer, inner: Inner) => Result {
  const within = memoize((outer: Outer) => memoize((inner: Inner) => compute(outer, inner)));
  return (outer, inner) => within(outer)(inner);
}

/** Remembers a result for as long as its key lives. The further arguments must follow from the key. */
export function memoize<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const results = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    if (!results.has(key)) results.set(key, compute(key, ...rest));
    return results.get(key) as Result;
  };
}
