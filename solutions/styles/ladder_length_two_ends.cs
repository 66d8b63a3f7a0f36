using System.Collections.Generic;

public class Solution
{
    public int LadderLength(string beginWord, string endWord, IList<string> wordList)
    {
        var unseen = new HashSet<string>(wordList);
        if (!unseen.Contains(endWord))
        {
            return 0;
        }
        unseen.Remove(beginWord);
        unseen.Remove(endWord);
        var near = new HashSet<string> { beginWord };
        var far = new HashSet<string> { endWord };
        int length = 1;
        while (near.Count > 0)
        {
            if (near.Count > far.Count)
            {
                (near, far) = (far, near);
            }
            var following = new HashSet<string>();
            foreach (string word in near)
            {
                for (int i = 0; i < word.Length; i++)
                {
                    char[] letters = word.ToCharArray();
                    for (char letter = 'a'; letter <= 'z'; letter++)
                    {
                        letters[i] = letter;
                        string other = new string(letters);
                        if (far.Contains(other))
                        {
                            return length + 1;
                        }
                        if (unseen.Contains(other))
                        {
                            unseen.Remove(other);
                            following.Add(other);
                        }
                    }
                }
            }
            near = following;
            length++;
        }
        return 0;
    }
}
