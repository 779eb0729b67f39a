<script setup lang="ts">
import type { LogLine } from '../../runtime/debug/protocol';
import LogList from '../debug-client/LogList.vue';
import { useTabs } from '../shell/tabs';
import { usePlay } from './store';

const play = usePlay();
const tabs = useTabs();

function open(source: LogLine['source'] & object) {
  if ('script' in source) tabs.open(source.script, { line: source.line });
  else if ('node' in source) tabs.open(source.node.tree, { node: source.node.node });
}
</script>

<template>
  <LogList
    :lines="play.log ?? []"
    :at="play.showing && play.step"
    @visit="play.send({ type: 'seek', at: $event.at, agent: $event.agent?.id })"
    @open="open"
  />
</template>
