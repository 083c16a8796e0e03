// Until V8 has optimised a function, `for…of` and `[a, b] = …` go through an array's iterator, which is slow to run and
// slow to compile. A cold run spends half its time in such functions. The type checker knows which values are arrays,
// so the build reads those by index, and the source stays as it is.
import { join } from 'node:path';
import ts from 'typescript';
import { projectRoot } from './project.mjs';

/** An esbuild plugin that does so for the analysis, which is all that the service imports. */
export function indexArraysPlugin() {
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile(join(projectRoot, 'tsconfig.json'), ts.sys.readFile).config,
    ts.sys,
    projectRoot,
  );
  const program = ts.createProgram([join(projectRoot, 'src/service/index.ts')], options);
  const texts = new Map();
  return {
    name: 'index-arrays',
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const file = program.getSourceFile(path);
        if (!file) return undefined;
        if (!texts.has(file)) texts.set(file, withIndexedArrays(file, program.getTypeChecker()));
        return { contents: texts.get(file), loader: 'ts' };
      });
    },
  };
}

/** The file's text, with every line where it was. */
export function withIndexedArrays(file, checker) {
  const isArrayType = (type) =>
    type.isUnion() ? type.types.every(isArrayType) : checker.isArrayType(type) || checker.isTupleType(type);
  const isArray = (node) => isArrayType(checker.getTypeAtLocation(node));
  const edits = [];
  const replace = (start, end, text) => {
    edits.push({ start, end, text: text + file.text.slice(start, end).replace(/[^\n]/g, '') });
  };

  function indexLoop({ initializer, expression, statement, pos }) {
    const [array, index] = [`array$${pos}`, `index$${pos}`];
    const declaration = `${initializer.getText().replace(/\s+/g, ' ')} = ${array}[${index}]`;
    replace(initializer.getStart(), expression.getStart(), `let ${index} = 0, ${array} = (`);
    visit(expression);
    replace(expression.end, statement.getStart(), `); ${index} < ${array}.length; ${index}++) { ${declaration}; `);
    visit(statement);
    replace(statement.end, statement.end, '}');
  }

  function indexPattern(pattern) {
    const fields = pattern.elements.map((element, index) => `${index}: ${element.getText().replace(/\s+/g, ' ')}`);
    replace(pattern.getStart(), pattern.end, `{ ${fields.join(', ')} }`);
  }

  function visit(node) {
    if (isDeclaringLoop(node) && isArray(node.expression)) indexLoop(node);
    else if (isPlainPattern(node) && isArray(node.parent.initializer)) indexPattern(node);
    else ts.forEachChild(node, visit);
  }

  visit(file);
  let text = '';
  let copied = 0;
  for (const edit of edits) {
    text += file.text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return text + file.text.slice(copied);
}

function isDeclaringLoop(node) {
  return ts.isForOfStatement(node) && !node.awaitModifier && ts.isVariableDeclarationList(node.initializer);
}

/** `const [a, b] = …`, with no hole and no rest. */
function isPlainPattern(node) {
  return (
    ts.isArrayBindingPattern(node) &&
    ts.isVariableDeclaration(node.parent) &&
    node.parent.initializer !== undefined &&
    node.elements.every((element) => ts.isBindingElement(element) && !element.dotDotDotToken)
  );
}
