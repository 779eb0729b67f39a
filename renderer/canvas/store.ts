import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { OpenEditor } from './editing/editor';

export const useCanvas = defineStore('canvas', () => ({
  /** The canvas on show. */
  editor: shallowRef<OpenEditor>(),
}));
