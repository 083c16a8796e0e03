/** A declared or cast type, with just enough structure to expand `struct.*` and name a generator's columns. */
export interface DataType {
  /** The whole type on one line, as written: `DECIMAL(18, 2)`. */
  readonly text: string;
  /** The lower-case head: `decimal`, `array`, `struct`. */
  readonly name: string;
  /** An array's element type, or a map's key and value types. */
  readonly elements?: readonly DataType[];
  readonly fields?: readonly StructField[];
}

export interface StructField {
  readonly name: string;
  readonly key: string;
  readonly type: DataType | undefined;
}
