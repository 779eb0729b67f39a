import { emptyKeySet, type KeySetDocument } from '../../runtime/document/key-set';
import { readKeySet, writeKeySet } from '../../runtime/document/key-set-file';
import { defineFeature, type Editor } from '../shell/feature';
import KeySetEditor from './KeySetEditor.vue';

const editor: Editor<KeySetDocument> = {
  kind: 'keySet',
  component: KeySetEditor,
  codec: { read: (text, path) => readKeySet(path, text), write: writeKeySet },
  templates: [{ title: 'Key set', create: emptyKeySet }],
};

export default defineFeature({ editors: [editor] });
