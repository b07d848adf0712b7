// Ordinary use of the standard library, whose templates give an optimizer much to inline.
#include <algorithm>
#include <cstdio>
#include <map>
#include <queue>
#include <regex>
#include <sstream>
#include <unordered_map>

using Graph = std::unordered_map<std::string, std::vector<std::pair<std::string, int>>>;

static Graph parse(const std::string &text) {
  Graph graph;
  std::regex edge(R"((\w+)->(\w+):(\d+))");
  for (std::sregex_iterator m(text.begin(), text.end(), edge), end; m != end; ++m)
    graph[(*m)[1]].emplace_back((*m)[2], std::stoi((*m)[3]));
  return graph;
}

static std::map<std::string, int> distances(Graph &graph, const std::string &start) {
  using Step = std::pair<int, std::string>;
  std::map<std::string, int> settled;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
  for (open.emplace(0, start); !open.empty();) {
    auto [distance, node] = open.top();
    open.pop();
    if (settled.emplace(node, distance).second)
      for (auto &[next, length] : graph[node])
        open.emplace(distance + length, next);
  }
  return settled;
}

int main() {
  std::ostringstream text;
  for (int i = 0; i < 3000; i++)
    text << 'n' << i % 997 << "->n" << (i * 31 + 7) % 991 << ':' << i % 13 + 1 << ' ';
  Graph graph = parse(text.str());
  std::vector<int> all;
  for (auto &[node, distance] : distances(graph, "n0"))
    all.push_back(distance);
  std::sort(all.begin(), all.end());
  std::printf("%zu nodes, median distance %d\n", all.size(), all[all.size() / 2]);
}
