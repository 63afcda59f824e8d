/** A map that keeps each value only for as long as something else does. */
export class WeakValues<Value extends object> {
  private readonly references = new Map<string, WeakRef<Value>>();

  /** The value of a key, which `make` gives if there is none. */
  obtain(key: string, make: () => Value): Value {
    const known = this.references.get(key)?.deref();
    if (known) return known;
    for (const [other, reference] of this.references) if (!reference.deref()) this.delete(other);
    const value = make();
    this.references.set(key, new WeakRef(value));
    return value;
  }

  delete(key: string): void {
    this.references.delete(key);
  }
}
