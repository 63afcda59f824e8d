import { isRecord } from '../json.js';

/** Every object in glTF JSON, except within `extras`, where keys mean whatever their author likes. */
export function recordsIn(json: object, skipped = ['extras']): Record<string, unknown>[] {
  const found = [json];
  for (const holder of found) {
    for (const [key, value] of Object.entries(holder)) {
      if (!skipped.includes(key) && typeof value === 'object' && value) found.push(value);
    }
  }
  return found.filter(isRecord);
}

/** glTF forbids empty lists and nulls. What lies within an extension is left to its own rules. */
export function dropEmptyFields(json: object): void {
  for (const record of recordsIn(json, ['extras', 'extensions'])) {
    for (const [key, value] of Object.entries(record)) {
      const isEmpty = Array.isArray(value) && value.length === 0;
      if (isEmpty || value === null || (key === 'extensions' && JSON.stringify(value) === '{}'))
        delete record[key];
    }
  }
}
