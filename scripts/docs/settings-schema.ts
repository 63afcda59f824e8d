import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { CLIP_SETTINGS, FILE_SETTINGS } from '../../src/options/file-settings.js';
import { OPTION_BY_ATTRIBUTE, optionOf, type OptionName } from '../../src/options/table.js';
import { valuesOf } from '../../src/pipeline/input.js';

const text = { type: 'string' };
const orText = (shape: object): object => ({ anyOf: [shape, text] });

/** Those whose kind does not say enough. */
const SHAPES: Partial<Record<OptionName, object>> = {
  clipRange: orText({ type: 'array', items: { type: 'number', minimum: 0 }, minItems: 2, maxItems: 2 }),
  joints: orText({ type: 'object', additionalProperties: { type: 'number' } }),
  legs: orText({ type: 'array', items: orText({ type: 'object' }) }),
  forward: { enum: ['+x', '+z', ...valuesOf('forward')!] },
};

function shapeOf(name: OptionName): object {
  const { type, min, max, parse } = optionOf(name).kind;
  const values = valuesOf(name);
  if (type === 'list') return orText({ type: 'array', items: { enum: values } });
  if (type !== 'number') return values ? { enum: values } : text;
  const isPositive = min === undefined && parse(0) === undefined;
  return { type, minimum: min, maximum: max, exclusiveMinimum: isPositive ? 0 : undefined };
}

const ref = (name: string): object => ({ $ref: `#/definitions/${name}` });

/** Each setting goes by its attribute's name, and by its property's. */
function objectOf(settings: OptionName[], more: object): object {
  const keys = settings.flatMap((name) => {
    const attributes = [...OPTION_BY_ATTRIBUTE].filter(([, each]) => each === name).map(([key]) => key);
    return [...attributes, name].map((key) => [key, ref(name)]);
  });
  const properties = { ...more, skip: ref('skip'), ...Object.fromEntries(keys) };
  return { type: 'object', additionalProperties: false, properties };
}

/** The content of schema/settings.schema.json. */
export function settingsSchema(): object {
  const settings = FILE_SETTINGS.map((name) => [
    name,
    { description: optionOf(name).doc, ...(SHAPES[name] ?? shapeOf(name)) },
  ]);
  const files = {
    type: 'object',
    description: 'Settings by the path of a model or a folder from this file, or by a glob. Later keys win.',
    additionalProperties: objectOf(FILE_SETTINGS, { clips: ref('clips') }),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    $comment: 'Generated from src/options/table.ts by `npx tsx scripts/docs/settings-schema.ts`.',
    title: 'walker-preview.json',
    description: 'Settings for the models in this folder and below it.',
    ...objectOf(FILE_SETTINGS, { $schema: text, files, clips: ref('clips') }),
    definitions: {
      clips: {
        type: 'object',
        description: "Settings by a clip's name, in which * stands for any text. Later keys win.",
        additionalProperties: objectOf(CLIP_SETTINGS, {}),
      },
      skip: { type: 'boolean', description: 'Leaves the model or the clip out. It is named as skipped.' },
      ...Object.fromEntries(settings),
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const filepath = fileURLToPath(new URL('../../schema/settings.schema.json', import.meta.url));
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(settingsSchema()), options));
}
