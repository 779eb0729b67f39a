#include "engine/walk.h"

namespace espalier::detail {
namespace {

void run_service(Run& run, const Node& service) {
  if (run.is_traced) run.trace(TraceEvent::Kind::Service, service);
  run.node = &service;
  service.serve(run);
  double period = run.amount(service.interval);
  const double spread = run.amount(service.deviation);
  if (spread > 0) period += (run.random() * 2 - 1) * spread;
  run.wake_at(run.at<double>(service.next_run_at) = run.due_after(period));
}

}  // namespace

void start_services(Run& run, const Node& node) {
  for (const Node* service : node.services) {
    begin_node(run, *service);
    run_service(run, *service);
  }
}

void stop_services(Run& run, const Node& node, Ending ending) {
  for (std::size_t i = node.services.size(); i-- > 0;) {
    run.node = node.services[i];
    run.node->exit(run, ending);
  }
  run.node = &node;
}

void serve_due(Run& run, const Node& node) {
  if ((node.contains & Services) == 0) return;
  for (const Node* service : node.services) {
    const double due = run.at<double>(service->next_run_at);
    if (run.clock() >= due) run_service(run, *service);
    else run.wake_at(due);
  }
  each_running_below(run, node, [&](const Node& below) { serve_due(run, below); });
}

}  // namespace espalier::detail
