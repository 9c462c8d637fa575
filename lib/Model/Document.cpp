#include "Model/Document.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace memspace::model {
namespace {

/// The format needs five levels. LLVM's parser recurses, so deeper ones are not entered.
constexpr unsigned MaxDepth = 8;

class TreeBuilder {
public:
  explicit TreeBuilder(StringSaver &Strings) : Strings(Strings) {
    Sources.setDiagHandler(
        [](const SMDiagnostic &Problem, void *Self) {
          static_cast<TreeBuilder *>(Self)->fail(Problem.getLineNo(), Problem.getMessage());
        },
        this);
  }

  Node build(StringRef Text) {
    Node Root;
    yaml::Stream Input(Text, Sources, /*ShowColors=*/false);
    yaml::document_iterator Current = Input.begin();
    if (convert(Current->getRoot(), Root, 0) && ++Current != Input.end() && Current->getRoot())
      fail(lineOf(*Current->getRoot()), "a model file holds one YAML document");
    return Root;
  }

  unsigned ProblemLine = 0;
  std::string Problem;

private:
  bool fail(unsigned Line, const Twine &Message) {
    if (Problem.empty()) {
      ProblemLine = std::max(Line, 1U);
      Problem = Message.str();
    }
    return false;
  }

  unsigned lineOf(const yaml::Node &Source) const {
    const SMLoc Start = Source.getSourceRange().Start;
    return Sources.FindBufferContainingLoc(Start) != 0 ? Sources.FindLineNumber(Start) : 1;
  }

  bool convertMap(yaml::MappingNode &Source, Node &Result, unsigned Depth) {
    Result.Kind = Node::Map;
    SmallDenseSet<StringRef> Keys;
    for (yaml::KeyValueNode &Pair : Source) {
      Node Key;
      Key.Line = Pair.getKey() ? lineOf(*Pair.getKey()) : Result.Line;
      if (!convert(Pair.getKey(), Key, Depth))
        return false;
      if (Key.Kind != Node::Scalar || Key.Text.empty())
        return fail(Key.Line, "expected a name before ':'");
      if (!Keys.insert(Key.Text).second)
        return fail(Key.Line, "'" + Key.Text + "' is given twice");
      Node &Value = Result.Items.emplace_back();
      Value.Key = Key.Text;
      Value.Line = Key.Line;
      if (!convert(Pair.getValue(), Value, Depth))
        return false;
    }
    return Problem.empty();
  }

  bool convert(yaml::Node *Source, Node &Result, unsigned Depth) {
    if (!Source || !Problem.empty())
      return fail(1, "this is not YAML");
    if (Depth > MaxDepth)
      return fail(Result.Line, "this is nested too deeply");
    if (isa<yaml::AliasNode>(Source) || !Source->getRawTag().empty() ||
        !Source->getAnchor().empty())
      return fail(Result.Line, "put text that starts with '*', '!' or '&' in quotes");
    if (auto *Map = dyn_cast<yaml::MappingNode>(Source))
      return convertMap(*Map, Result, Depth + 1);
    if (auto *List = dyn_cast<yaml::SequenceNode>(Source)) {
      Result.Kind = Node::List;
      for (yaml::Node &Item : *List) {
        Result.Items.emplace_back().Line = lineOf(Item);
        if (!convert(&Item, Result.Items.back(), Depth + 1))
          return false;
      }
    } else if (const auto *Scalar = dyn_cast<yaml::ScalarNode>(Source)) {
      SmallString<256> Storage;
      Result.Text = Strings.save(Scalar->getValue(Storage).trim());
    } else if (const auto *Block = dyn_cast<yaml::BlockScalarNode>(Source)) {
      Result.Text = Strings.save(Block->getValue().trim());
    }
    return Problem.empty();
  }

  StringSaver &Strings;
  SourceMgr Sources;
};

} // namespace

Error errorAt(StringRef File, unsigned Line, const Twine &Message) {
  return createStringError(File + ":" + Twine(Line) + ": " + Message);
}

Expected<Node> parseDocument(StringRef File, StringRef Text, StringSaver &Strings) {
  TreeBuilder Builder(Strings);
  // LLVM's scanner may look one character past the end.
  Node Root = Builder.build((Text + "\n").str());
  if (!Builder.Problem.empty())
    return errorAt(File, std::min<unsigned>(Builder.ProblemLine, Text.rtrim().count('\n') + 1),
                   Builder.Problem);
  return Root;
}

} // namespace memspace::model
