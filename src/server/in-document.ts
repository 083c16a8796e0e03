import type { FilePosition, Position, Range } from '../model/location';
import type { InFile } from '../service';
import type { ProjectFile } from './projects';

export function positionIn({ cell }: ProjectFile, position: Position): FilePosition {
  return { ...position, cell };
}

/** A place of the file as the document that asked shows it. Undefined if it lies in another cell. */
export function rangeIn(document: ProjectFile, { range, cell }: InFile): Range | undefined {
  if (document.cell === undefined) return range;
  return cell?.index === document.cell ? cell.range : undefined;
}
