import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** The types of one file, whose exports all state theirs. */
export function declarationsOf(fileName) {
  const source = readFileSync(fileName, 'utf8');
  const { outputText, diagnostics } = ts.transpileDeclaration(source, { fileName });
  if (diagnostics.length > 0) throw new Error(`${fileName}: ${diagnostics[0].messageText}`);
  return outputText;
}
