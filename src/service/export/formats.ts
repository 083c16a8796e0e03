// A bundle of its own, so that a plain `graph` loads no writer.
export { writeExport } from '../../exporters/graph';
