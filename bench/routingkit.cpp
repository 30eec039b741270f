// Asks a built RoutingKit the questions of `many_routes`. with_routingkit.py lays out its input.

#include <routingkit/contraction_hierarchy.h>
#include <routingkit/customizable_contraction_hierarchy.h>
#include <routingkit/nested_dissection.h>
#include <routingkit/timer.h>
#include <routingkit/vector_io.h>

#include <cmath>
#include <fstream>

using namespace RoutingKit;
using Integers = std::vector<unsigned>;

const Integers tails = load_vector<unsigned>("tails"), heads = load_vector<unsigned>("heads"),
               costs = load_vector<unsigned>("costs"), sources = load_vector<unsigned>("sources"),
               targets = load_vector<unsigned>("targets"), sizes = load_vector<unsigned>("sizes");
const unsigned nodes = sizes[0], side = sizes[1], route_count = sizes[2];

template <class Work> auto timed(const std::string& phase, Work work) {
    const auto started = get_micro_time();
    auto result = work();
    const double seconds = (get_micro_time() - started) / 1e6;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {}
    size_t kibibytes = 0;
    status >> kibibytes;
    std::ofstream timings("timings", std::ios::app);
    timings << phase << ',' << seconds << ",1," << kibibytes * 1024 << ",0\n";
    return result;
}

void answer(const std::string& phase, const Integers& found) {
    std::vector<double> values;
    for (const auto cost : found) values.push_back(cost == inf_weight ? INFINITY : double(cost));
    save_vector(phase + ".answer", values);
}

template <class Query> Query& search(Query& query, unsigned pair) {
    return query.reset().add_source(sources[pair]).add_target(targets[pair]).run();
}

template <class Query> Integers first_costs(Query& query, unsigned count) {
    Integers found(count);
    for (unsigned pair = 0; pair < count; ++pair) found[pair] = search(query, pair).get_distance();
    return found;
}

template <class Query> void ask(Query query) {
    answer("costs", timed("costs", [&] { return first_costs(query, sources.size()); }));
    answer("singly", timed("singly", [&] { return first_costs(query, side); }));
    answer("matrix", timed("matrix", [&] {
        Integers matrix(side * side);
        query.reset().pin_targets({targets.begin(), targets.begin() + side});
        for (unsigned row = 0; row < side; ++row) {
            query.reset_source().add_source(sources[row]).run_to_pinned_targets();
            query.get_distances_to_targets(&matrix[row * side]);
        }
        return matrix;
    }));
    const auto routes = timed("routes", [&] {
        std::vector<Integers> all(route_count);
        for (unsigned pair = 0; pair < route_count; ++pair)
            all[pair] = search(query, pair).get_arc_path();
        return all;
    });
    Integers sums(side);
    for (unsigned pair = 0; pair < side; ++pair)
        for (const auto arc : routes[pair]) sums[pair] += costs[arc];
    answer("routes", sums);
}

void plain() {
    const auto build = [] { return ContractionHierarchy::build(nodes, tails, heads, costs); };
    const auto hierarchy = timed("prepare", build);
    ask(ContractionHierarchyQuery(hierarchy));
}

void customisable() {
    const auto north = load_vector<float>("latitudes"), east = load_vector<float>("longitudes");
    const auto changed = load_vector<unsigned>("changed");
    CustomizableContractionHierarchy hierarchy;
    CustomizableContractionHierarchyMetric metric;
    timed("prepare", [&] {
        const auto dissect = compute_nested_node_dissection_order_using_inertial_flow;
        hierarchy = {dissect(nodes, tails, heads, north, east, {}), tails, heads};
        return &metric.reset(hierarchy, costs).customize();
    });
    ask(CustomizableContractionHierarchyQuery(metric));
    timed("new costs", [&] { return &metric.reset(changed).customize(); });
    CustomizableContractionHierarchyQuery query(metric);
    answer("new costs", first_costs(query, side));
}

int main(int, char** arguments) { std::string(arguments[1]) == "plain" ? plain() : customisable(); }
