import { Package } from '@lucide/vue';
import { defineFeature } from '../shell/feature';
import { changeSettings } from '../shell/project-settings';
import { choosePackPath } from './dialogs';
import PackButton from './PackButton.vue';
import { useBaking } from './store';

const isSet = () => useBaking().setting !== undefined;

export default defineFeature({
  setup: () => void useBaking(),
  beforeClose: () => useBaking().finish(),
  toolbar: [{ id: 'pack', side: 'right', order: -1, component: PackButton }],
  commands: [
    {
      id: 'pack.choose',
      title: 'Bake a pack on every save…',
      icon: Package,
      menu: ['File', 5, 'Pack'],
      run: choosePackPath,
    },
    {
      id: 'pack.bake',
      title: 'Bake the pack now',
      menu: ['File', 5, 'Pack'],
      enabled: isSet,
      run: () => useBaking().bakeNow(),
    },
    {
      id: 'pack.stop',
      title: 'Stop baking the pack',
      menu: ['File', 5, 'Pack'],
      enabled: isSet,
      run: () => changeSettings({ bake: undefined }),
    },
  ],
});
