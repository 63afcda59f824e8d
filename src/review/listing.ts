// What the review app is told about a set of models. It is plain data, so that it can be served or embedded.
import type { FileReport, Verdict } from '../analysis/report.js';
import type { Plan } from '../options/plan.js';

/** The settings that name a file. */
export const FILE_ROLES = ['src', 'clipSrc', 'terrain'] as const;
export type FileRole = (typeof FILE_ROLES)[number];

export interface Version {
  /** Of the content of all its files. Notes and decisions belong to this. */
  id: string;
  /** The id of each file. A model is one file, packed with its sidecars. */
  files: Partial<Record<FileRole, string>>;
}

export interface Judgement {
  status: Verdict | 'unreadable';
  report: FileReport;
  version: Version;
}

export interface ListedModel {
  /** Within the folder, with forward slashes. */
  path: string;
  plan: Plan;
  /** Absent until it is first judged. After a save it is the last version's, until the new one is judged. */
  judgement?: Judgement;
  /** Oldest first. */
  earlier?: Version[];
}

/** Something that is not in the list, and why. */
export interface Omission {
  message: string;
  files: string[];
  /** How many more there are, whose names are not given out. */
  unnamed?: number;
}

export interface Listing {
  /** The folder's name. Reviews are stored under it. */
  title: string;
  models: ListedModel[];
  omissions: Omission[];
  /** What is wrong with the settings or the connection, a sentence each. */
  problems: string[];
}

/** What `serve` answers a poll with. `models` holds just those that changed since the page's revision. */
export interface ListingUpdate extends Listing {
  revision: number;
  paths: string[];
}

/** Where the app gets its models. */
export interface Source {
  /** A sentence on how this page is used. */
  advice: string;
  /** Calls back whenever the listing changes. `chosen` gives the path to judge first. */
  watch(onListing: (listing: Listing) => void, chosen: () => string): void;
  read(fileId: string): Promise<Blob>;
  /** Lists the viewer's own files. Resolves to the first model's path. */
  add?(files: DataTransfer | File[]): Promise<string | undefined>;
}
