// Part 5: all-ladders. Find each word's parents level by level, then walk back from the end.

using System.Collections.Generic;

public class Solution
{
    public IList<IList<string>> FindLadders(
        string beginWord, string endWord, IList<string> wordList)
    {
        var unseen = new HashSet<string>(wordList);
        unseen.Remove(beginWord);
        var parents = new Dictionary<string, List<string>>();
        var level = new HashSet<string> { beginWord };
        while (level.Count > 0 && !level.Contains(endWord))
        {
            var following = new HashSet<string>();
            foreach (string word in level)
            {
                foreach (string other in unseen)
                {
                    if (IsMove(word, other))
                    {
                        parents.TryAdd(other, new List<string>());
                        parents[other].Add(word);
                        following.Add(other);
                    }
                }
            }
            level = following;
            unseen.ExceptWith(level); // After the level, so a word can have many parents.
        }
        return LaddersTo(endWord);

        // Walking backwards meets no dead ends: every parent leads to the first word.
        List<IList<string>> LaddersTo(string word)
        {
            if (word == beginWord)
            {
                return new List<IList<string>> { new List<string> { word } };
            }
            var ladders = new List<IList<string>>();
            foreach (string parent in parents.GetValueOrDefault(word, new List<string>()))
            {
                foreach (var way in LaddersTo(parent))
                {
                    way.Add(word);
                    ladders.Add(way);
                }
            }
            return ladders;
        }
    }

    private static bool IsMove(string one, string other)
    {
        int differences = 0;
        for (int i = 0; i < one.Length; i++)
        {
            if (one[i] != other[i])
            {
                differences++;
            }
        }
        return differences == 1;
    }
}
