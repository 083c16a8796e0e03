export { printable, printableJson } from '../../model/printable';
