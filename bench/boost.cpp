// The Boost Graph Library. `boost TASK` prints a timing as JSON.

#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_tree/json_parser.hpp>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace fs = std::filesystem;
using Task = boost::property_tree::ptree;
using Clock = std::chrono::steady_clock;

// The rule for repeats is that of contenders/measure.py.
constexpr double least_seconds = 0.2, most_seconds = 8.0;
constexpr int least_runs = 3;

template <class Cost>
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                 boost::property<boost::edge_weight_t, Cost>,
                                                 boost::no_property, uint32_t, uint32_t>;

template <class T> std::vector<T> load(const fs::path& file) {
    std::vector<T> values(fs::file_size(file) / sizeof(T));
    std::ifstream(file).read(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
    return values;
}

template <class Cost> Graph<Cost> load_graph(const fs::path& folder) {
    const auto first = load<uint32_t>(folder / "first"), heads = load<uint32_t>(folder / "heads");
    const auto costs = load<double>(folder / "costs");
    std::vector<std::pair<uint32_t, uint32_t>> arcs;
    arcs.reserve(heads.size());
    for (uint32_t tail = 0; tail + 1 < first.size(); ++tail)
        for (auto arc = first[tail]; arc < first[tail + 1]; ++arc)
            arcs.emplace_back(tail, heads[arc]);
    return Graph<Cost>(boost::edges_are_sorted, arcs.begin(), arcs.end(), costs.begin(),
                       first.size() - 1, arcs.size());
}

template <class Cost>
std::vector<Cost> search(const Graph<Cost>& graph, uint32_t source, bool hops) {
    std::vector<Cost> costs(num_vertices(graph), std::numeric_limits<Cost>::max());
    costs[source] = 0;
    if (hops) {
        const auto record = boost::record_distances(costs.data(), boost::on_tree_edge());
        boost::breadth_first_search(graph, source, boost::visitor(boost::make_bfs_visitor(record)));
    } else {
        dijkstra_shortest_paths_no_color_map(graph, source, boost::distance_map(costs.data()));
    }
    return costs;
}

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

uint64_t peak_memory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {}
    uint64_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

template <class Cost> void run(const Task& task) {
    const auto graph = load_graph<Cost>(task.get<std::string>("network.folder"));
    const auto source = task.get_child("sources").front().second.get_value<uint32_t>();
    const bool hops = task.get<bool>("hops");
    std::vector<Cost> costs;
    double least = INFINITY;
    const auto started = Clock::now();
    const auto enough = [](int runs) { return runs < least_runs ? most_seconds : least_seconds; };
    for (int runs = 0; seconds_since(started) < enough(runs); ++runs) {
        const auto start = Clock::now();
        costs = search<Cost>(graph, source, hops);
        least = std::min(least, seconds_since(start));
    }
    std::cout << R"({"query": )" << least << R"(, "peak": )" << peak_memory() << "}\n";
    std::ofstream answer(task.get<std::string>("answer"));
    for (const Cost cost : costs) {
        const double value = cost == std::numeric_limits<Cost>::max() ? INFINITY : double(cost);
        answer.write(reinterpret_cast<const char*>(&value), sizeof value);
    }
}

int main(int, char** arguments) {
    Task task;
    std::istringstream text(arguments[1]);
    read_json(text, task);
    task.get<bool>("network.narrow") ? run<uint32_t>(task) : run<double>(task);
}
