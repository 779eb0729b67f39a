#!/usr/bin/env node
// electron-builder makes a deb with fpm, which it has to download. This takes fpm's place, and hands the
// same arguments to the system's dpkg-deb. It refuses an option that it does not know.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const [one, many] = [{ type: 'string' }, { type: 'string', multiple: true, default: [] }];
// prettier-ignore
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    source: { ...one, short: 's' }, target: { ...one, short: 't' }, force: { type: 'boolean' },
    package: one, name: one, version: one, iteration: one, architecture: one, description: one,
    maintainer: one, vendor: one, url: one, license: one, category: one, 'deb-priority': one,
    depends: { ...many, short: 'd' }, 'deb-recommends': many,
    'after-install': one, 'after-remove': one, 'deb-compression': one,
  },
});

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });

const root = fs.mkdtempSync(join(tmpdir(), 'espalier-deb-'));
try {
  for (const mapping of positionals) {
    const at = mapping.lastIndexOf('=');
    fs.cpSync(mapping.slice(0, at), join(root, mapping.slice(at + 1)), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
  // Every user must be able to read the files, whatever the builder's umask.
  output('chmod', '-R', 'u=rwX,go=rX', root);

  const fields = {
    Package: values.name,
    Version: [values.version, values.iteration].filter(Boolean).join('-'),
    Architecture: values.architecture,
    Maintainer: values.maintainer,
    'Installed-Size': parseInt(output('du', '-sk', root)),
    Depends: values.depends.join(', '),
    Recommends: values['deb-recommends'].join(', '),
    Section: values.category,
    Priority: values['deb-priority'],
    Homepage: values.url,
    Description: values.description,
  };
  const control = join(root, 'DEBIAN');
  fs.mkdirSync(control);
  const lines = Object.entries(fields).flatMap(([name, it]) => (it ? `${name}: ${it}\n` : []));
  fs.writeFileSync(join(control, 'control'), lines.join(''));
  fs.copyFileSync(values['after-install'], join(control, 'postinst'));
  fs.copyFileSync(values['after-remove'], join(control, 'postrm'));
  output('chmod', '755', control, join(control, 'postinst'), join(control, 'postrm'));

  const compression = `-Z${values['deb-compression']}`;
  output('dpkg-deb', '--root-owner-group', compression, '--build', root, values.package);
} finally {
  fs.rmSync(root, { recursive: true });
}
