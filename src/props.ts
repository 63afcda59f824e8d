import type { WalkerPreview, WalkerPreviewEventMap } from 'walker-preview';
import type { OptionName } from './options/table.js';

/** The writable properties that are not settings, and so have no attribute. */
type PropertyName = 'resolve' | 'labels' | 'markers' | 'currentTime' | 'frame';

type Hyphenated<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : '';

/** Numbers and lists may be written as they are in HTML. */
type OrText<Value> =
  Value | (Value extends number ? `${number}` : Value extends readonly unknown[] ? string : never);

type SettingProps = { [Name in OptionName as Name | Hyphenated<Name>]?: OrText<WalkerPreview[Name]> };

/** What a framework's template may set on the element. */
export type ElementProps = SettingProps & Partial<Pick<WalkerPreview, PropertyName>>;

export type EventType = keyof WalkerPreviewEventMap;

export type Listener<Type extends EventType> = (
  event: WalkerPreviewEventMap[Type] & { currentTarget: WalkerPreview },
) => void;
