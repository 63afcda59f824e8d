import { invalid } from '../problems.js';
import { checkVoxLimit } from './limits.js';

export type Attributes = Map<string, string>;

/** Bytes. Names and numbers are far shorter, and the rest of a longer text is passed over. */
const LONGEST_TEXT = 256;

/** Reads a file's fields in turn, never past the end of the chunk that they belong to. */
export class Cursor {
  offset = 0;
  end: number;
  /** What messages call the chunk being read. */
  place = 'the header';
  private records = 0;
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();

  constructor(private readonly file: Uint8Array) {
    this.view = new DataView(file.buffer, file.byteOffset, file.length);
    this.end = file.length;
  }

  bytes(length: number): Uint8Array {
    return this.file.subarray(this.skip(length), this.offset);
  }

  integer(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  /** A count, then that many items. */
  list<Item>(read: () => Item): Item[] {
    const count = this.integer();
    this.checkRoom(count * 4);
    this.countRecords(count);
    return Array.from({ length: count }, read);
  }

  attributes(): Attributes {
    return new Map(this.list(() => [this.text(), this.text()]));
  }

  countRecords(count: number): void {
    checkVoxLimit('records', (this.records += count));
  }

  private text(): string {
    return this.decoder.decode(this.bytes(this.integer()).subarray(0, LONGEST_TEXT));
  }

  private skip(length: number): number {
    this.checkRoom(length);
    return (this.offset += length) - length;
  }

  private checkRoom(length: number): void {
    if (length < 0) throw invalid(`${this.place} holds a negative length or count`);
    const left = this.end - this.offset;
    if (length > left) {
      throw invalid(
        `${this.place} is truncated: ${length} bytes are needed at byte ${this.offset}, and ${left} are left`,
      );
    }
  }
}
